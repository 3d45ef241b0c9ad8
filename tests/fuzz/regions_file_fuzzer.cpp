// The regions file, and what is done with its grid.

#include "fuzz/parts.hpp"
#include "fuzz/samples.hpp"
#include "fuzz/target.hpp"
#include "regions/edit.hpp"
#include "regions/file.hpp"
#include "regions/generate.hpp"
#include "support/level_writer.hpp"
#include "support/projects.hpp"

namespace sectorkit::fuzz::regions_file_fuzzer {
namespace {

const regions::MeshedLevel& hall() {
  static const world::World world = [] {
    archive::Stack stack;
    stack.add(test::wad_of(machine_hall().finish()), "hall.wad");
    return test::first_world(stack);
  }();
  static const regions::MeshedLevel meshed(world);
  return meshed;
}

std::string text_of(const regions::Regions& regions) {
  return to_text(regions, statistics_of(regions, regions::CellCounts(hall(), regions.grid)));
}

}  // namespace

void consume(const Blob& input) {
  regions::RegionsFile file = regions::parse_regions(input.text(), "input");
  regions::Regions& regions = file.regions;
  require(regions::parse_regions(text_of(regions), "written").regions == regions,
          "a regions file is read as it was written");
  drop(match_level(file, hall()));
  drop(find_problems(regions, regions::CellCounts(hall(), regions.grid)));
  paint(regions, {-50, 20}, {300, 200}, 31, 3);
  make_symmetric(regions);
  drop(grown(regions.grid, growth_to_cover(regions.grid, hall().bounds)));
  grow(regions, {1, 0, 2, 1});
}

std::vector<Seed> seeds() {
  const regions::Options blocks{.layout = regions::Layout::blocks, .cell_size = 128};
  return {{"written", text(text_of(generate(hall(), blocks)))},
          {"typed", text(R"({"version": 1, "level": "map\u00301", // A comment.
"origin": [-0.5, 1e2], "cell_size": 64.5, "width": 2, "height": 1, "cells": [0, 1],
"masks": [0, 3], "other": [{"a": null}, true]})")}};
}

}  // namespace sectorkit::fuzz::regions_file_fuzzer
