#pragma once

#include <filesystem>

#include "viewer/session/session.hpp"

namespace sectorkit::viewer {

/// Writes all views but Regions as one file, which holds the page and the answers that it can ask
/// for. Throws InputError unless the session has one level, and the file is an HTML file.
void export_page(Session& session, const std::filesystem::path& path);

}  // namespace sectorkit::viewer
