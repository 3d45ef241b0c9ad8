#pragma once

#include "convert/convert.hpp"
#include "io/file.hpp"
#include "support/brush_map.hpp"
#include "support/files.hpp"
#include "support/level_writer.hpp"
#include "support/projects.hpp"

namespace sectorkit::test {

/// One level, converted to a map and read back.
class Converted {
 public:
  explicit Converted(const world::World& world, const convert::Options& options = {})
      : map(run({}, {"TEST", [world] { return world; }}, options)) {}
  explicit Converted(const archive::Stack& stack, const convert::Options& options = {})
      : map(run(stack, {"TEST", [&] { return first_world(stack); }}, options)) {}
  explicit Converted(const doom::Level& level, const convert::Options& options = {})
      : Converted(stack_of(wad_of(level)), options) {}

  static archive::Stack stack_of(const Blob& wad) {
    archive::Stack stack;
    stack.add(wad, "test.wad");
    return stack;
  }

  ScratchFolder folder;
  convert::LevelReport report;
  BrushMap map;

 private:
  std::string run(const archive::Stack& stack, convert::Job job, const convert::Options& options) {
    job.output = folder.path("out.map");
    report = convert_levels(stack, std::span(&job, 1), options).levels.at(0);
    return std::string(read_file(job.output).text());
  }
};

}  // namespace sectorkit::test
