#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "levels/catalog.hpp"

namespace sectorkit::cli {
namespace {

struct Arguments {
  std::vector<std::string> inputs;
  bool files = false;
  CommonOptions common;
};

ExitStatus run(const Arguments& arguments, const Console& console) {
  const archive::Stack stack(arguments.inputs);
  const std::vector<levels::Entry> levels =
      arguments.common.levels.empty() ? levels::list_levels(stack)
                                      : levels::select_levels(stack, arguments.common.levels);
  for (const std::string& damage : stack.damaged()) console.notice(damage);
  if (arguments.common.json) {
    Json result = {{"levels", Json::array()}, {"files", Json::array()}};
    for (const levels::Entry& level : levels) {
      result["levels"].push_back(
          {{"name", level.name}, {"format", level.format}, {"where", level.where}});
    }
    for (const archive::Resource& file : stack.resources()) {
      result["files"].push_back({{"path", file.path}, {"origin", file.origin}});
    }
    console.json(result);
    return exit_done;
  }
  for (const levels::Entry& level : levels) {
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
  const auto arguments = std::make_shared<Arguments>();
  Command command = program.subcommand("list", "Show the levels and files in archives and folders");
  command.option("IN", arguments->inputs, "Archives, folders or files; later ones override")
      .required();
  command.flag("--files", arguments->files, "Also list every lump and file");
  command.common_options(arguments->common);
  command.examples({"sectorkit list doom2.wad mymap.wad", "sectorkit list duke3d.grp --files"});
  command.action([arguments](const Console& console) { return run(*arguments, console); });
}

}  // namespace sectorkit::cli
