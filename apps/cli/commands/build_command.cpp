#include <algorithm>
#include <memory>

#include "base/text.hpp"
#include "cli/commands/build_job.hpp"

namespace sectorkit::cli {
namespace {

struct BuildArguments {
  BuildJob job;
  std::string node_format = "auto";
  std::string blockmap = "auto";
  bool best = false;
};

/// In the order of the enumeration.
template <class Format>
std::vector<std::string> names_up_to(Format last) {
  std::vector<std::string> names;
  for (int i = 0; i <= static_cast<int>(last); ++i)
    names.emplace_back(name_of(static_cast<Format>(i)));
  return names;
}

template <class Format>
Format format_named(const std::string& word, Format last) {
  const std::vector<std::string> names = names_up_to(last);
  return static_cast<Format>(std::ranges::find(names, to_lower(word)) - names.begin());
}

}  // namespace

void add_build_command(Command& program) {
  const auto arguments = std::make_shared<BuildArguments>();
  BuildJob& job = arguments->job;
  Command command =
      program.subcommand("build", "Build the nodes, blockmap and REJECT table of each level");
  job.declare_files(command);
  command
      .option("--node-format", arguments->node_format,
              "Default: auto, the most widely read that holds the level")
      .one_of(names_up_to(NodeFormat::zgl3));
  command
      .option("--blockmap", arguments->blockmap,
              "Default: auto, which is vanilla if that holds the level, and else none")
      .one_of(names_up_to(BlockmapFormat::none));
  command.flag("--best", arguments->best,
               "Spend more time for the fewest segs, and to avoid visplane and drawseg overflows");
  job.batch.declare(command);
  job.declare_options(command);
  command.examples({"sectorkit build mymap.wad -o mymap.wad", "sectorkit build maps -o built",
                    "sectorkit build mymap.wad -o release.wad --best --tight --iwad doom2.wad",
                    "sectorkit build doom2.wad MAP07 -o gl.wad --node-format zgl3 --json"});
  command.action([arguments](const Console& console) {
    arguments->job.request.nodes = {format_named(arguments->node_format, NodeFormat::zgl3),
                                    format_named(arguments->blockmap, BlockmapFormat::none),
                                    arguments->best};
    return arguments->job.run(console);
  });
}

}  // namespace sectorkit::cli
