#include "convert/textures/shaders.hpp"

#include <fmt/core.h>

#include <set>
#include <sstream>

namespace sectorkit::convert {
namespace {

/// Empty for a texture that needs no shader. `folder` ends in a slash.
std::string shader_body(const Material& material, const Materials& materials, const SkyBoxes& skies,
                        const std::string& folder) {
  const world::Texture& source = material.source;
  std::string stage = "map " + folder + material.name;
  if (!material.next_frame.empty()) {
    stage = fmt::format("animMap {:.4f} {}{}", 1 / source.frame_time, folder, material.name);
    for (std::string name = material.next_frame; name != material.name;
         name = materials.all().at(name).next_frame) {
      stage.append(" ").append(folder).append(name);
    }
  }
  const bool scrolls = source.scroll != world::Vec2();
  if (scrolls) {
    stage += fmt::format("\n    tcMod scroll {:.4f} {:.4f}", source.scroll.x / source.width,
                         source.scroll.y / source.height);
  }
  if (material.use == Use::masked) {
    return "  surfaceparm trans\n  surfaceparm alphashadow\n  surfaceparm nonsolid\n  { " + stage +
           "\n    alphaFunc GE128\n    depthWrite }\n"
           "  { map $lightmap\n    blendFunc filter\n    depthFunc equal }\n";
  }
  if (material.use == Use::sky) {
    const auto box = skies.all().find(source.name);
    return "  surfaceparm sky\n  surfaceparm noimpact\n  surfaceparm nolightmap\n" +
           (box == skies.all().end() ? "  skyParms - 512 -\n  { " + stage + " }\n"
                                     : "  skyParms env/" + box->second.name + " - -\n");
  }
  if (material.use == Use::liquid) {
    return "  surfaceparm water\n  surfaceparm trans\n  surfaceparm nonsolid\n  cull none\n  { " +
           stage + "\n    blendFunc blend\n    alphaGen const 0.6 }\n";
  }
  if (material.next_frame.empty() && !scrolls) return "";
  return "  { map $lightmap }\n  { " + stage + "\n    blendFunc filter }\n";
}

}  // namespace

void add_shaders(std::string& script, const Materials& materials, const SkyBoxes& skies,
                 const std::string& folder) {
  // A shader's name begins a line.
  std::set<std::string> defined;
  std::istringstream lines(script);
  for (std::string word, rest; lines >> word; std::getline(lines, rest)) defined.insert(word);
  const std::string path = "textures/" + folder + "/";
  for (const auto& [name, material] : materials.all()) {
    if (material.is_later_frame || defined.contains(path + name)) continue;
    const std::string body = shader_body(material, materials, skies, path);
    if (body.empty()) continue;
    if (!script.empty() && !script.ends_with('\n')) script += '\n';
    script += fmt::format("{}{}\n{{\n{}}}\n\n", path, name, body);
  }
}

}  // namespace sectorkit::convert
