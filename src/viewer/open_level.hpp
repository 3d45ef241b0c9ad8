#pragma once

#include <memory>

#include "levels/catalog.hpp"
#include "movers/machinery.hpp"
#include "reject/effects/option_source.hpp"
#include "reject/level_sight.hpp"
#include "viewer/messages.hpp"
#include "viewer/settings.hpp"

namespace sectorkit::viewer {

/// A level of Doom's family as it is stored, with what the files around it say.
struct DoomLevel {
  DoomLevel(const doom::LevelLumps& lumps, reject::LevelOptions its_options,
            reject::SightOptions its_sight)
      : level(doom::read_level(lumps)),
        options(std::move(its_options)),
        sight(std::move(its_sight)),
        machinery(level, sight.game) {}
  DoomLevel(const DoomLevel&) = delete;
  DoomLevel& operator=(const DoomLevel&) = delete;

  doom::Level level;
  reject::LevelOptions options;
  reject::SightOptions sight;
  movers::Machinery machinery;
};

/// What the views of one level share.
struct OpenLevel : world::MendedWorld {
  /// Throws InputError if the level or its options are damaged.
  OpenLevel(const archive::Stack& stack, const levels::Entry& entry, const Settings& settings);

  std::string format;
  std::unique_ptr<const DoomLevel> doom;  ///< Null for the other engines.
};

[[nodiscard]] LevelMap map_of(const OpenLevel& level);
/// The findings of `check`.
[[nodiscard]] std::vector<Pin> pins_of(const OpenLevel& level);

inline void add_place(Places& places, geometry::Point at) {
  places.push_back(geometry::to_units(at.x));
  places.push_back(geometry::to_units(at.y));
}

inline void add_line(Places& places, const geometry::Segment& line) {
  add_place(places, line.from);
  add_place(places, line.to);
}

}  // namespace sectorkit::viewer
