#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "sectorkit/blob.hpp"

/// What the page is told. page/messages.js declares the same types.
namespace sectorkit::viewer {

/// The x and y of some places in turn, in map units. A list of lines has two places for each.
using Coordinates = std::vector<double>;
using Numbers = std::vector<std::uint32_t>;
/// Plain text. In a card, the first is the heading.
using Sentences = std::vector<std::string>;

struct Index {
  Sentences levels;
  std::uint32_t first = 0;  ///< The level to show.
  Numbers edited;           ///< The levels whose regions have unsaved edits.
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
  std::vector<std::uint8_t> marks;  ///< Whether each sector has any blind spot or effect.
  std::vector<std::array<std::uint32_t, 2>> blind_spots;
  bool is_searching = false;  ///< The search for blind spots has not ended: ask again.
};

struct Reason {
  Sentences sentences;
  bool is_visible = false;
  Coordinates line;
  Coordinates obstacle;
};

/// From one sector to those with higher numbers.
struct SightLines {
  Numbers targets;
  std::vector<Coordinates> lines;
};

/// Triggers that do the same.
struct TriggerGroup {
  std::string source;
  std::string action;
  Sentences details;
  Coordinates lines;
  Numbers sectors;
  Numbers models;
  std::vector<Numbers> chains;  ///< Each staircase's steps, or a donut's pillar and ring, in order.
};

struct Moment {
  std::int64_t tic = 0;
  double floor = 0;
  double ceiling = 0;
  std::string flat;
  int light = 0;
};

/// A sector through time, starting as it is stored. Its planes move evenly between moments.
struct Track {
  std::uint32_t sector = 0;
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

/// The foot of a thing.
struct Marker {
  double x = 0;
  double y = 0;
  double z = 0;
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
  bool is_edited = false;
  bool is_stored = false;     ///< Whether the file exists.
  bool has_conflict = false;  ///< A save was held back, as the file has changed meanwhile.
  bool can_undo = false;
  bool can_redo = false;
};

/// JSON, for the messages above that are whole answers. Bytes that are not UTF-8 become U+FFFD.
template <class Message>
[[nodiscard]] Blob encode(const Message& message);

}  // namespace sectorkit::viewer
