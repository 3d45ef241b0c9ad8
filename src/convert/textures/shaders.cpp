#include "convert/textures/shaders.hpp"

#include <fmt/core.h>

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

/// From its name, which begins a line, to the brace that closes it. `npos` if it is not there.
std::pair<std::size_t, std::size_t> find_shader(std::string_view script, const std::string& name) {
  for (std::size_t first = script.find(name); first != std::string::npos;
       first = script.find(name, first + 1)) {
    std::size_t end = script.find_first_not_of(" \t\r\n", first + name.size());
    if ((first > 0 && script[first - 1] != '\n') || end == std::string::npos || script[end] != '{')
      continue;
    for (int depth = 0; end < script.size(); ++end) {
      if (script[end] == '{') ++depth;
      if (script[end] == '}' && --depth == 0) return {first, end + 1};
    }
  }
  return {std::string::npos, 0};
}

}  // namespace

void add_shaders(std::string& script, const Materials& materials, const SkyBoxes& skies,
                 const std::string& folder, bool replace) {
  const std::string path = "textures/" + folder + "/";
  for (const auto& [name, material] : materials.all()) {
    const std::string body =
        material.is_later_frame ? "" : shader_body(material, materials, skies, path);
    if (body.empty()) continue;
    const std::string shader = fmt::format("{}{}\n{{\n{}}}", path, name, body);
    const auto [first, end] = find_shader(script, path + name);
    if (first == std::string::npos) {
      script.append(script.empty() || script.ends_with('\n') ? "" : "\n")
          .append(shader)
          .append("\n\n");
    } else if (replace) {
      script.replace(first, end - first, shader);
    }
  }
}

}  // namespace sectorkit::convert
