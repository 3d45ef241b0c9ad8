#include <memory>

#include "cli/commands/build_job.hpp"

namespace sectorkit::cli {

void add_reject_command(Command& program) {
  const auto job = std::make_shared<BuildJob>();
  Command command = program.subcommand("reject", "Build the REJECT table of each level");
  job->declare_files(command);
  job->nodes.declare(command);
  job->batch.declare(command);
  job->declare_options(command);
  command.examples({"sectorkit reject mymap.wad -o mymap.wad",
                    "sectorkit reject mymap.wad -o mymap.wad --nodes zdbsp",
                    "sectorkit reject maps -o built --batch",
                    "sectorkit reject doom2.wad -o faster.wad --level 'MAP1?' --json",
                    "sectorkit reject mymap.wad -o release.wad --tight --with doom2.wad",
                    "sectorkit reject temp.wad -o temp.wad --options ambush.rej"});
  command.action([job](const Console& console) { return job->run(console); });
}

}  // namespace sectorkit::cli
