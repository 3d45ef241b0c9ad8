#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/blob.hpp"
#include "movers/game.hpp"

namespace sectorkit::movers {

/// In map units.
struct ThingSize {
  int height = 0;
  int radius = 0;
};

/// A special that a file runs on a tag, with no line.
struct ScriptedAction {
  std::string cause;  ///< As in "the last Cyberdemon dies".
  int special = 0;
  int tag = 0;
};

/// What the files around a level say about how it plays. Later files override earlier ones.
struct Definitions {
  std::optional<Game> game;      ///< By the lumps of an IWAD.
  std::optional<Engine> engine;  ///< By a COMPLVL lump.
  bool zero_tags = false;        ///< Whether OPTIONS makes Boom's ports accept tag 0.
  /// The first lump with scripts or actions that are not interpreted, such as "ZSCRIPT".
  std::string scripts;

  std::map<std::string, int, std::less<>> texture_heights;  ///< By name, in capitals.
  int first_texture_height = 0;  ///< The original engine takes "-" for the list's first texture.

  /// From UMAPINFO, by level in capitals. A level that is listed has lost its built-in ones.
  std::map<std::string, std::vector<ScriptedAction>> boss_actions;

  /// What DeHackEd patches set in one frame.
  struct Frame {
    bool runs_line_effect = false;
    int special = 0;
    int tag = 0;
  };
  std::map<int, Frame> frames;
  bool patches_things = false;  ///< Whether a patch may change what appears in a level.
  ThingSize largest_patched;

  /// Reads a WAD, a PK3, a DeHackEd patch or a UMAPINFO text. Throws InputError for anything else.
  void add_file(const Blob& file, const std::string& where);
};

}  // namespace sectorkit::movers
