#include "check/risen3d/risen3d_rules.hpp"

namespace sectorkit::check {
namespace {

using namespace risen3d;

Layers layers_of(const Model& model, double (*height)(const Line&)) {
  Layers layers;
  for (const Line& line : model.lines) layers[height(line)].lines.push_back(&line);
  for (auto& entry : layers) {
    Layer& layer = entry.second;
    layer.stacks = {layer.lines.size(), [&](std::size_t i) { return layer.lines[i]->corners(); }};
  }
  return layers;
}

}  // namespace

void check_risen3d(const CheckContext& context, Findings& findings) {
  const TextureLookup textures = lookup_in(*context.machinery.rules().definitions);
  const Model model = read_model(context.machinery, textures);
  check_entries(model, textures, findings);
  if (!model.is_on) return;
  const Collision collision(model);
  const Layers by_base = layers_of(model, [](const Line& line) { return line.lower.bottom; });
  const Layers by_top = layers_of(model, [](const Line& line) { return line.top(); });
  check_structures(model, collision, by_base, by_top, findings);
  check_ends(model, by_base, findings);
  check_flats(model, findings);
  check_things(model, collision, findings);
  check_ladders(model, collision, findings);
  check_lifts(model, context.machinery, findings);
}

}  // namespace sectorkit::check
