#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "play/specials/machinery.hpp"

namespace sectorkit::play {

/// A bit for each of the five skills, from the easiest up.
inline constexpr unsigned all_five_skills = 0b11111;

/// The numbers, from 1 to 5, of the skills whose bits are set.
[[nodiscard]] std::vector<std::uint32_t> skills_in(unsigned bits);

/// Where a teleporter leads: to a thing, or to the middle of a linedef.
struct Destination {
  std::uint32_t thing = no_index;
  std::uint32_t line = no_index;
  std::uint32_t sector = no_index;  ///< None in the void, and for a linedef.
  geometry::Point at;
  unsigned skills = all_five_skills;  ///< Those on which it is there for a single player.

  bool operator==(const Destination&) const = default;
};

/// A level's teleport destinations.
class Teleports {
 public:
  /// Gives the sector of each point.
  using Locator = std::function<std::vector<std::uint32_t>(std::span<const geometry::Point>)>;

  /// `machinery` must outlive this. Without `locate`, things are placed by the level's lines.
  explicit Teleports(const Machinery& machinery, const Locator& locate = {});

  /// In Doom's format the engine takes the first that is there on the skill in play, so the list
  /// ends once each skill has one. In Hexen's it picks among those with the thing id at random.
  /// Empty for a trigger that is no teleporter.
  [[nodiscard]] std::vector<Destination> destinations_of(const Trigger& trigger) const;

 private:
  [[nodiscard]] std::vector<Destination> by_sector_tag(int tag) const;
  [[nodiscard]] std::vector<Destination> by_thing_id(int id, int tag) const;
  [[nodiscard]] std::vector<Destination> by_line_tag(const Trigger& trigger) const;

  const Machinery& machinery_;
  std::map<std::uint32_t, std::vector<Destination>> by_sector_;
  std::map<int, std::vector<Destination>> by_id_;
  std::map<int, std::vector<std::uint32_t>> lines_by_tag_;  ///< The two-sided ones.
};

}  // namespace sectorkit::play
