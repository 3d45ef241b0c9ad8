#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sectorkit/blob.hpp"

/// What the page is told. page/messages.js declares the same types.
namespace sectorkit::viewer {

/// The x and y of some places in turn, in map units. A list of lines has two places for each.
using Coordinates = std::vector<double>;
using Numbers = std::vector<std::uint32_t>;
/// Plain text. In a card, the first is the heading.
using Sentences = std::vector<std::string>;

struct ListedLevel {
  std::string name;
  std::uint32_t number = 0;   ///< In requests. It lasts as long as the session.
  std::uint32_t edition = 0;  ///< Changes when the level is read again.
  std::string failure;        ///< Why it is shown as it was before the files changed.
  std::uint32_t regions = 0;  ///< Their `revision`.
  bool is_edited = false;     ///< Whether they have edits that are in no file.
};

struct Index {
  std::vector<ListedLevel> levels;
  std::uint32_t first = 0;  ///< Among those, the one to show.
  std::string failure;      ///< Why all are shown as they were before the files changed.
};

struct Outline {
  double floor = 0;
  double ceiling = 0;
  std::vector<Coordinates> loops;
};

struct LevelMap {
  std::string name;
  std::string about;
  Coordinates walls;
  Coordinates steps;  ///< The lines between sectors.
  std::vector<Outline> sectors;
  std::array<double, 4> start{};  ///< The player's eye: x, y, z, and degrees from east.
};

struct MapThing {
  double x = 0;  ///< Its foot.
  double y = 0;
  double z = 0;
  double angle = 0;  ///< Degrees from east.
  int type = 0;
  std::string kind;          ///< "start", "monster", "key", "item" or "other".
  std::int32_t sector = -1;  ///< Of a monster that is in one.
};

struct Pin {
  std::string severity;
  std::string code;
  std::string message;
  Coordinates position;  ///< None for what concerns the whole level.
};

/// What one sector is to the chosen one.
enum Mark : std::uint8_t {
  sees = 1,
  seen = 2,
  effect = 4,  ///< The pair is hidden or shown on purpose, either way.
  blind_spot = 8,
  stored_open = 16,    ///< A new table would hide the pair, and the stored one does not.
  stored_hidden = 32,  ///< The reverse, and not known to be a blind spot or an effect.
};

/// The marks of 64 sectors, with a word for each Mark and a bit for each sector. It is sent as it
/// lies in memory.
struct MarkBlock {
  std::uint64_t first = 0;  ///< A multiple of 64.
  std::array<std::uint64_t, 6> words{};

  [[nodiscard]] std::uint64_t& operator[](Mark mark) {
    return words[std::countr_zero(static_cast<unsigned>(mark))];
  }
};

struct SightSummary {
  Sentences sentences;
  Sentences notices;  ///< Those that `reject` gives.
  Numbers effects;    ///< The sectors of the pairs that a new table changes on purpose.
  Coordinates named;  ///< The linedefs that options name.
};

/// What the search of the stored table has found.
struct TableSearch {
  std::string verdict;  ///< Empty if there is no table to search.
  Numbers effects;      ///< Sectors.
  std::vector<std::array<std::uint32_t, 2>> blind_spots;
};

/// Why one sector sees another, or does not.
struct Reason {
  bool is_visible = false;
  Sentences sentences;
  Coordinates line;
  Coordinates obstacles;  ///< The linedefs that hide the pair.
};

/// All of one looker's reasons, for an export. Each of `firsts` starts a run of targets that have
/// the same one.
struct ReasonRow {
  Numbers firsts;
  Numbers runs;  ///< For each run, its place in `reasons`.
  std::vector<Reason> reasons;
};

/// Triggers that do the same.
struct TriggerGroup {
  std::string source;
  std::string action;
  Numbers linedefs;
  Coordinates lines;
  std::uint32_t sectors = 0;  ///< In `TriggerList::sets`: those that it starts on.
  std::uint32_t steps = 0;    ///< Likewise, the further steps of its stairs, or its donuts' rings.
};

struct TriggerList {
  std::vector<TriggerGroup> groups;
  std::vector<Numbers> sets;  ///< Of sectors, each once.
};

/// What a trigger does in the stored level.
struct TriggerOutcome {
  Sentences details;
  Numbers models;
  std::vector<Numbers> chains;  ///< Each staircase's steps, or a donut's pillar and ring, in order.
};

struct Moment {
  std::int64_t tic = 0;
  double floor = 0;
  double ceiling = 0;
  std::string_view flat;
  int light = 0;

  auto operator<=>(const Moment&) const = default;
};

/// Sectors that go through the same, starting as they are stored. Their planes move evenly between
/// moments. What a firing changes at once is a second moment of its tic.
struct Track {
  Numbers sectors;
  std::vector<Moment> moments;
};

struct Timeline {
  std::int64_t tics = 0;
  Sentences outcome;  ///< Of the last firing.
  std::vector<Track> tracks;
};

/// A run of vertices that are drawn alike.
struct Batch {
  std::uint32_t texture = 0;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  bool is_masked = false;
  float opacity = 1;
};

struct Scene {
  std::vector<Batch> batches;  ///< The translucent ones last.
  Sentences sentences;
};

struct RouteStep {
  std::string text;
  Coordinates position;
};

/// A way through the level from the player's start.
struct Way {
  std::vector<Coordinates> walks;  ///< A leap or a teleporter leads from each to the next.
  std::vector<RouteStep> steps;
};

struct RouteAnswer {
  Sentences sentences;
  Way way;
};

struct Trap {
  Coordinates position;
  bool hurts = false;  ///< A death trap rather than a softlock.
  Way way;
};

struct Reach {
  std::string doubt;  ///< Why there is no answer.
  Numbers unreached;  ///< The sectors on whose floors no player gets.
};

/// The worst of the views from the middle of a square, for visplanes and then for drawsegs.
struct HeatCell {
  double x = 0;
  double y = 0;
  std::array<int, 2> counts{};
  std::array<int, 2> angles{};  ///< Degrees from east.
};

struct HeatMap {
  Sentences sentences;
  double cell_size = 0;  ///< The squares lie on a grid through the origin.
  std::array<int, 2> limits{};
  std::vector<HeatCell> cells;
};

/// A subsector. Here and in the tree, -1 stands for none.
struct Leaf {
  std::int32_t parent = -1;
  std::int32_t sector = -1;
  std::uint32_t segs = 0;
  Coordinates loop;
};

struct NodeTree {
  Sentences sentences;
  Coordinates partitions;             ///< A line for each node, across the space that it divides.
  std::vector<std::int32_t> parents;  ///< Per node.
  std::vector<Leaf> subsectors;
  Coordinates splits;  ///< The places where linedefs were cut.
};

struct RegionFigures {
  std::uint32_t cells = 0;
  std::uint32_t own = 0;  ///< Triangles.
  std::uint32_t drawn = 0;
};

struct RegionProblem {
  Pin finding;
  int region = 0;
};

struct RegionsState {
  Coordinates origin;
  double cell_size = 0;
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> cells;
  Numbers masks;  ///< As stored.
  Numbers drawn;  ///< As a game reads them.
  std::vector<RegionFigures> regions;
  Sentences sentences;
  std::vector<RegionProblem> problems;
  std::string file;
  /// "new" without a file, "saved", "edited", or what has befallen the file: "changed" or "gone".
  std::string standing;
  std::string question;        ///< Set if a change was held back until it is asked for "anyway".
  std::uint32_t revision = 0;  ///< Grows with each change to all this.
  bool can_undo = false;
  bool can_redo = false;
};

/// JSON, for the messages above that are whole answers. Bytes that are not UTF-8 become U+FFFD.
template <class Message>
[[nodiscard]] Blob encode(const Message& message);

}  // namespace sectorkit::viewer
