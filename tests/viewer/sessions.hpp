#pragma once

#include "viewer/session/session.hpp"

namespace sectorkit::test {

/// Reads these files, for a session of all their levels.
inline viewer::Session::Reader reader_of(std::vector<std::string> inputs) {
  return [settings = ProjectSettings{.inputs = std::move(inputs)}] {
    project::Project project(settings);
    std::vector<std::size_t> levels = project.select({});
    return viewer::Reading{std::move(project), std::move(levels)};
  };
}

}  // namespace sectorkit::test
