#include "cli/node_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>

#include "base/file.hpp"
#include "base/temporary_folder.hpp"
#include "cli/held_interrupts.hpp"
#include "cli/process.hpp"
#include "cli/terminal_text.hpp"
#include "reject/inspect.hpp"

namespace sectorkit::cli {
namespace {

namespace fs = std::filesystem;

/// Replaces each `mark` in `text`, and returns whether there was one.
bool substitute(std::string& text, std::string_view mark, const std::string& value) {
  std::size_t at = text.find(mark);
  const bool has_mark = at != std::string::npos;
  for (; at != std::string::npos; at = text.find(mark, at + value.size())) {
    text.replace(at, mark.size(), value);
  }
  return has_mark;
}

std::vector<std::string> command_line(const NodeBuilder& builder, const fs::path& in,
                                      const fs::path& out) {
  std::vector<std::string> words{*builder.program};
  bool names_input = false;
  for (std::string word : builder.arguments) {
    names_input |= substitute(word, "{in}", in.string());
    substitute(word, "{out}", out.string());
    words.push_back(std::move(word));
  }
  if (!names_input) words.insert(words.end(), {in.string(), "-o", out.string()});
  return words;
}

bool has_nodes(const doom::LevelLumps& level) {
  return level.has("SSECTORS") || level.has("ZNODES");
}

bool has_effects(const doom::Level& level) {
  const reject::RejectTable table = reject::RejectTable::stored_in(level);
  return table.fits() && count_effects(table) != 0;
}

Blob run_builder(const NodeBuilder& builder, const doom::LevelFile& input, const Console& console) {
  const HeldInterrupts until_the_folder_is_gone;
  const TemporaryFolder folder;
  const fs::path in = folder.root() / "in.wad";
  const fs::path out = folder.root() / "out.wad";
  const fs::path log = folder.root() / "log.txt";
  replace_file(in, input.bytes());
  int status = 0;
  try {
    status = run_process(command_line(builder, in, out), log);
  } catch (const std::system_error& error) {
    throw InputError(*builder.program, "cannot be started: " + error.code().message() +
                                           "; --nodes takes one program, and --nodes-arg each of "
                                           "its arguments");
  }

  // Some builders work in place, and some write nothing if the nodes are up to date.
  Blob built = read_file(fs::exists(out) ? out : in);
  std::string failure;
  if (status != 0) {
    failure = fmt::format("failed with status {}", status);
  } else if (built.text() == input.bytes().text() &&
             !std::ranges::all_of(input.levels(), has_nodes)) {
    failure = "built no nodes";
  }

  Console relay = console;
  relay.quiet &= failure.empty();
  for (std::string& line : final_lines(read_file(log).text())) {
    substitute(line, (folder.root() / "").string(), "");
    relay.notice(line);
  }
  if (!failure.empty()) throw InputError(input.where(), *builder.program + " " + failure);
  return built;
}

}  // namespace

void NodeBuilder::declare(Command& command) {
  command.option("--nodes", program, "First run this node builder, as PROGRAM IN -o OUT")
      .value_name("PROGRAM");
  command
      .option("--nodes-arg", arguments,
              "One argument for it, as in --nodes-arg=-X; repeatable. {in} and {out} are its files")
      .value_name("ARG");
}

doom::LevelFile NodeBuilder::build(const doom::LevelFile& input,
                                   const reject::OptionSource& options, bool discard_effects,
                                   const Console& console) const {
  if (input.zip()) throw InputError(input.where(), "is a PK3, and node builders read only WADs");
  const doom::LevelFile built(run_builder(*this, input, console),
                              fmt::format("{} after {}", input.where(), *program));
  if (!std::ranges::equal(input.levels(), built.levels(), {}, &doom::LevelLumps::name,
                          &doom::LevelLumps::name)) {
    throw InputError(input.where(), *program + " did not keep all of its levels");
  }

  std::map<std::size_t, Blob> own_tables;
  for (std::size_t i = 0; i < input.levels().size(); ++i) {
    const Blob table = input.levels()[i].data("REJECT");
    const reject::LevelOptions effects = options.for_level(i);
    if (table.empty() && effects.list.empty()) continue;
    const doom::Level before = doom::read_level(input.levels()[i]);
    const doom::Level after = doom::read_level(built.levels()[i]);
    const bool keeps_sectors = after.sectors.size() == before.sectors.size();
    if (keeps_sectors && !table.empty()) own_tables.emplace(i, table);

    const bool breaks_options = !effects.list.empty() &&
                                (!keeps_sectors || after.linedefs.size() != before.linedefs.size());
    const bool breaks_table =
        !keeps_sectors && !discard_effects && !effects.has_file && has_effects(before);
    if (breaks_options || breaks_table) {
      throw InputError(before.source.where,
                       *program +
                           " removed sectors or lines, so the numbers that its effects go "
                           "by have changed; tell it to keep them, as with "
                           "--nodes-arg=--no-prune for ZDBSP");
    }
  }
  return {join(built.with_rejects(own_tables)), input.where()};
}

}  // namespace sectorkit::cli
