#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/support/inputs.hpp"

namespace sectorkit::cli {
namespace {

struct ListArguments {
  Inputs inputs;
  bool files = false;
};

ExitStatus run_list(ListArguments& arguments, const Console& console) {
  arguments.inputs.resolve(console);
  const project::Project project = arguments.inputs.open();
  const archive::Stack& stack = project.stack();
  constexpr auto scope = project::Scope::played;
  const std::vector<std::size_t> levels = arguments.inputs.common.levels.empty()
                                              ? project.list(scope)
                                              : arguments.inputs.select(project, scope);
  for (const std::string& damage : stack.damaged()) console.notice(damage);
  if (arguments.inputs.common.json) {
    Json result = {{"levels", Json::array()}, {"files", Json::array()}};
    for (const std::size_t index : levels) {
      const project::LevelEntry& level = project.levels()[index];
      result["levels"].push_back(
          {{"name", level.name}, {"format", level.format}, {"where", level.where}});
    }
    for (const archive::Resource& file : stack.resources()) {
      result["files"].push_back({{"path", file.path}, {"origin", file.origin}});
    }
    console.json(result);
    return exit_done;
  }
  for (const std::size_t index : levels) {
    const project::LevelEntry& level = project.levels()[index];
    console.result(
        fmt::format("{:<9} {:<10} {}", printable(level.name), level.format, level.where));
  }
  // Files without a level would otherwise show nothing.
  const bool shows_files = arguments.files || levels.empty();
  if (shows_files) {
    for (const archive::Resource& file : stack.resources()) {
      console.result(fmt::format("{:<20} {}", printable(file.path), file.origin));
    }
  }
  console.result(counted(levels.size(), "level") + ", " +
                 counted(stack.resources().size(), "file") +
                 (shows_files ? "" : "; --files lists them"));
  return exit_done;
}

}  // namespace

void add_list_command(Command& program) {
  const auto arguments = std::make_shared<ListArguments>();
  Command command = program.subcommand("list", "Show the levels and files in archives and folders");
  arguments->inputs.declare_words(command).required();
  command.flag("--files", arguments->files, "Also list every lump and file");
  arguments->inputs.declare_options(command);
  command.examples({"sectorkit list doom2.wad mymap.wad", "sectorkit list duke3d.grp --files"});
  command.action([arguments](const Console& console) { return run_list(*arguments, console); });
}

}  // namespace sectorkit::cli
