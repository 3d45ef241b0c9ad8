#include "cli/program.hpp"

#include <filesystem>
#include <ostream>

#include "base/text.hpp"
#include "cli/support/command.hpp"
#include "cli/support/failures.hpp"
#include "cli/support/outline.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::cli {

#define COMMAND(add) void add(Command& program);
#include "commands.inc"
#undef COMMAND

namespace {

void declare_commands(Command& program) {
#define COMMAND(add) add(program);
#include "commands.inc"
#undef COMMAND
  program.examples({"sectorkit build mymap.wad -o mymap.wad", "sectorkit build --help"});
}

}  // namespace

CommandOutline outline_program() { return outline_commands(declare_commands); }

ExitStatus run_program(std::vector<std::string> arguments, const Console& console) {
  // Under the name of a program that it replaces, sectorkit is that command.
  const std::string name = to_lower(std::filesystem::path(arguments.at(0)).stem().string());
  const bool is_alias =
      name == "rmb" || name == "inspect" || name == "effect" || name == "sectorcut";
  arguments[0] = name;
  return reporting_failures(console, [&] {
    const ExitStatus status =
        parse_and_run(std::span(arguments).subspan(is_alias ? 0 : 1), console, declare_commands);
    if (!console.out.flush()) throw InputError("standard output", "cannot be written");
    return status;
  });
}

}  // namespace sectorkit::cli
