#include <filesystem>
#include <memory>

#include "cli/commands/build_job.hpp"
#include "io/any_case.hpp"

namespace sectorkit::cli {
namespace {

using reject::Keyword;

constexpr const char* summary = "Build one level's table, with RMB's own command line";

/// Moves RMB's flags into `job`, and returns the words that are left.
std::vector<std::string> take_rmb_flags(const std::vector<std::string>& words, BuildJob& job) {
  constexpr std::array flags{Keyword::distance, Keyword::door,    Keyword::length,
                             Keyword::nomap,    Keyword::perfect, Keyword::preprocess};
  std::vector<std::string> rest{"rmb"};
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (word.size() < 2 || word[0] != '-' || word[1] == '-' || word == "-h" || word == "-q") {
      rest.push_back(word);
    } else if (const std::string level = reject::standard_level_name(word.substr(1));
               !level.empty()) {
      rest.push_back("--level=" + level);
    } else {
      reject::Origin origin{.file = "the command line"};
      const Keyword keyword = find_keyword(word.substr(1), flags, origin);
      origin.text = name_of(keyword);
      const bool has_number = keyword != Keyword::nomap && keyword != Keyword::perfect;
      if (has_number && i + 1 < words.size()) origin.text += " " + words[++i];
      job.request.more_options.push_back(parse_option(origin));
    }
  }
  return rest;
}

/// RMB's batch files leave out the extension.
void add_extensions(std::string& in, BuildJob& job) {
  namespace fs = std::filesystem;
  if (fs::path(in).has_extension() || fs::exists(in)) return;
  const fs::path input = in_any_case(in + ".wad");
  if (!fs::exists(input)) return;
  job.output = job.output == in                       ? input.string()
               : fs::path(job.output).has_extension() ? job.output
                                                      : job.output + ".wad";
  in = input.string();
}

void declare_rmb(Command& program, BuildJob& job) {
  Command command = program.subcommand("rmb", summary);
  std::string& in = job.inputs.words.emplace_back();
  command.option("IN", in, "A WAD or a PK3").required();
  command.option("OUT", job.output, "The file to write, which may be IN").required();
  job.declare_options(command);
  command.examples({"sectorkit rmb mywad.wad newwad.wad -e1m1 -prepro 3 -nomap",
                    "sectorkit rmb doom2.wad doom2.wad -MAP13 -distance 2000", "",
                    "-EnMx or -MAPnn names the level; the default is the first. These flags, or",
                    "their first letters, act as the options of the same names:",
                    "-DISTANCE d, -DOOR n, -LENGTH n, -NOMAP, -PERFECT, -PREPROCESS n"});
  command.action([&job](const Console& console) {
    if (job.inputs.common.levels.size() > 1) {
      throw InputError("the command line", "rmb builds one level; use reject for several");
    }
    add_extensions(job.inputs.words[0], job);
    return job.run(console);
  });
}

}  // namespace

void add_rmb_command(Command& program) {
  const auto words = std::make_shared<std::vector<std::string>>();
  Command command = program.subcommand("rmb", summary);
  command.raw_words(*words);
  command.action([words](const Console& console) {
    BuildJob job{.only_first_level = true};
    const std::vector<std::string> rest = take_rmb_flags(*words, job);
    return parse_and_run(rest, console, [&](Command& root) { declare_rmb(root, job); });
  });
}

}  // namespace sectorkit::cli
