#pragma once

#include <filesystem>

#include "viewer/session/session.hpp"

namespace sectorkit::viewer {

/// A level with more pairs of sectors in view is exported without its sight lines.
inline constexpr std::size_t max_exported_lines = 200'000;

/// Writes the Sight, Moves and 3D views as one file, which holds the page and every answer that
/// it can ask for. Throws InputError unless the session has one level, and the file is an HTML
/// file.
void export_page(Session& session, const std::filesystem::path& path);

}  // namespace sectorkit::viewer
