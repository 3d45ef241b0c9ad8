#include "support/projects.hpp"

namespace sectorkit::test {

project::Project project_of(const Blob& file, const std::string& where) {
  archive::Stack stack;
  stack.add(file, where);
  return project::Project(std::move(stack));
}

project::Project project_at(const std::filesystem::path& path) {
  return project::Project({.inputs = {path.string()}});
}

const std::vector<archive::Lump>& wad_lumps(const project::Project& project) {
  return project.stack().containers()[project.levels().at(0).container].wad->lumps();
}

world::World first_world(const archive::Stack& stack, const std::vector<int>& fire) {
  const project::Project project(stack);
  return project::OpenLevel(project, project.select({})[0]).make_world(fire).world;
}

}  // namespace sectorkit::test
