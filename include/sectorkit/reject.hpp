#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sectorkit/error.hpp"
#include "sectorkit/game.hpp"
#include "sectorkit/lump.hpp"
#include "sectorkit/progress.hpp"

namespace sectorkit {

struct RejectSettings {
  /// What is left open is detected.
  std::optional<play::Game> game;
  std::optional<play::Engine> engine;
  /// The other lumps that are loaded, in order. See `reads_lump`.
  std::vector<archive::Lump> definitions;
  bool tight = false;            ///< Whether those are complete, so that steps may hide more.
  bool discard_effects = false;  ///< Whether to drop the effects of a stored REJECT.
  int threads = 0;  ///< 1 keeps all work on the calling thread. 0 is one for each core.
};

struct BuiltReject {
  Blob lump;  ///< At full size.
  std::vector<std::string> notices;
};

/// Builds the table of one level, given as its marker and then its other lumps, with its nodes if
/// it has any. The result borrows nothing from the arguments. Throws InputError if the level is
/// damaged or past a limit, and Cancelled if `progress` asks for it.
[[nodiscard]] SECTORKIT_API BuiltReject build_reject(std::span<const archive::Lump> lumps,
                                                     const RejectSettings& settings = {},
                                                     const Progress& progress = {});

/// Whether a lump of this name among the definitions is read, as DEHACKED is. The others count by
/// their names alone, so they can be given without data.
[[nodiscard]] SECTORKIT_API bool reads_lump(std::string_view name);

}  // namespace sectorkit
