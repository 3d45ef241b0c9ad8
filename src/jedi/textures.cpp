#include "jedi/textures.hpp"

#include "base/text.hpp"
#include "jedi/sprite.hpp"
#include "jedi/units.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::jedi {
namespace {

/// The game shows this in place of a texture that it cannot find.
const char* const default_file = "DEFAULT.BM";

std::optional<image::Palette> palette_of(const archive::Resource* file) {
  if (file == nullptr) return std::nullopt;
  try {
    return image::read_palette(file->read(), file->where(), 63);
  } catch (const InputError&) {
    return std::nullopt;  // The level that needs it says that it is missing.
  }
}

std::optional<image::Palette> usual_palette_of(const archive::Stack& stack) {
  // That of the game's first level, which editors start from.
  if (const archive::Resource* first = stack.find("SECBASE.PAL")) return palette_of(first);
  const std::vector<const archive::Resource*> all = stack.matching("*.PAL");
  return palette_of(all.empty() ? nullptr : all.front());
}

std::string stem_of(std::string_view file) { return to_lower(file.substr(0, file.rfind('.'))); }

}  // namespace

Textures::Textures(const Level& level, const archive::Stack& stack, world::World& world)
    : level_(level),
      stack_(stack),
      world_(world),
      palette_(palette_of(stack.find(level.palette))),
      usual_palette_(usual_palette_of(stack)),
      by_number_(level.textures.size() + 1, no_index) {}

std::uint32_t Textures::find(int number) {
  if (number < 0 || number >= std::ssize(level_.textures)) number = -1;
  std::uint32_t& index = by_number_[number + 1];
  if (index != no_index) return index;
  const bool has_name = number >= 0 && !level_.textures[number].empty();
  const auto [entry, is_new] = by_file_.try_emplace(
      has_name ? level_.textures[number] : default_file, size32(world_.textures));
  if (is_new) world_.textures.push_back(load(entry->first));
  return index = entry->second;
}

void Textures::paint(world::Texture& texture, const Bitmap& bitmap) {
  texture.width = bitmap.width();
  texture.height = bitmap.height();
  if (palette_ != usual_palette_ &&
      !(palette_ && usual_palette_ &&
        bitmap.draw(*palette_).pixels == bitmap.draw(*usual_palette_).pixels)) {
    texture.name += "_" + stem_of(level_.palette);
  }
  if (palette_) {
    texture.picture = [bitmap, palette = *palette_] { return bitmap.draw(palette); };
  } else if (!std::exchange(told_of_palette_, true)) {
    world_.notices.push_back("textures cannot be drawn without the palette " + level_.palette +
                             "; add DARK.GOB");
  }
}

world::Billboard Textures::billboard(const std::string& file) {
  const bool is_wax = file.ends_with(".WAX");
  const auto [entry, is_new] = billboards_.try_emplace(file);
  if (!is_new || !palette_ || (!is_wax && !file.ends_with(".FME"))) return entry->second;
  const archive::Resource* const resource = stack_.find(file);
  if (resource == nullptr) return {};
  try {
    const Sprite sprite = read_sprite(resource->read(), is_wax, resource->where());
    world::Texture texture{stem_of(file) + (is_wax ? "_wax" : "_fme")};
    paint(texture, sprite.cell);
    entry->second = {size32(world_.textures), sprite.top_left * texels_per_unit,
                     sprite.size * texels_per_unit};
    world_.textures.push_back(std::move(texture));
  } catch (const InputError& damage) {
    world_.notices.push_back(std::string(damage.what()) + "; it counts as missing");
  }
  return entry->second;
}

world::Texture Textures::load(const std::string& file) {
  world::Texture texture{stem_of(file)};
  const archive::Resource* const resource = stack_.find(file);
  if (resource == nullptr) return texture;
  try {
    paint(texture, Bitmap(resource->read(), resource->where()));
  } catch (const InputError& damage) {
    // Released levels name such files, and play.
    world_.notices.push_back(std::string(damage.what()) + "; it counts as missing");
  }
  return texture;
}

}  // namespace sectorkit::jedi
