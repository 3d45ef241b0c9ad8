#include "cli/commands/node_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>

#include "cli/support/held_interrupts.hpp"
#include "cli/support/process.hpp"
#include "cli/support/terminal_text.hpp"
#include "io/file.hpp"
#include "io/temporary_folder.hpp"
#include "project/outside_nodes.hpp"
#include "sectorkit/error.hpp"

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

bool has_nodes(const project::LevelEntry& level) {
  return level.lumps.has("SSECTORS") || level.lumps.has("ZNODES");
}

Blob run_builder(const NodeBuilder& builder, const project::Project& input,
                 const Console& console) {
  const HeldInterrupts until_the_folder_is_gone;
  const TemporaryFolder folder;
  const fs::path in = folder.root() / "in.wad";
  const fs::path out = folder.root() / "out.wad";
  const fs::path log = folder.root() / "log.txt";
  replace_file(in, input.file().bytes);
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
  } else if (built.text() == input.file().bytes.text() &&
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

project::Project NodeBuilder::build(const project::Project& input, bool discard_effects,
                                    const Console& console) const {
  if (input.file().zip)
    throw InputError(input.where(), "is a PK3, and node builders read only WADs");
  return with_outside_nodes(input, run_builder(*this, input, console), *program, discard_effects);
}

}  // namespace sectorkit::cli
