#include "doom/texture_list.hpp"

#include <algorithm>

#include "base/byte_reader.hpp"
#include "base/text.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::doom {
namespace {

/// Many times what any list has, though its definitions may all claim the same bytes.
constexpr std::size_t max_patches_in_a_list = 1'000'000;

constexpr int world_panning_flag = 0x8000;

/// Strife's definitions lack two unused fields.
bool is_strife_list(ByteReader reader, std::uint32_t first_offset) {
  reader.seek(first_offset);
  reader.skip(18);
  return reader.u16le() != 0 || reader.i16le() <= 0;
}

}  // namespace

std::vector<std::string> read_patch_names(const Blob& lump, const std::string& where) {
  ByteReader reader(lump, where);
  // Engines get past a count that is too high, as long as no texture has such a patch.
  const std::size_t count = reader.u32le();
  std::vector<std::string> names(std::min(count, reader.remaining() / 8));
  for (std::string& name : names) name = to_upper(reader.name(8));
  return names;
}

std::vector<TextureDefinition> read_texture_list(const Blob& lump, const std::string& where,
                                                 std::span<const std::string> patch_names) {
  ByteReader reader(lump, where);
  std::vector<std::uint32_t> offsets(reader.expect(reader.u32le(), 4));
  for (std::uint32_t& offset : offsets) offset = reader.u32le();
  const std::size_t unused = !offsets.empty() && is_strife_list(reader, offsets[0]) ? 0 : 4;
  std::vector<TextureDefinition> definitions;
  std::size_t patches = 0;
  for (const std::uint32_t offset : offsets) {
    reader.seek(offset);
    TextureDefinition& definition = definitions.emplace_back();
    definition.name = to_upper(reader.name(8));
    definition.pans_in_map_units = (reader.u16le() & world_panning_flag) != 0;
    for (double* scale : {&definition.x_scale, &definition.y_scale}) {
      if (const int eighths = reader.u8(); eighths != 0) *scale = eighths / 8.0;
    }
    definition.width = reader.i16le();
    definition.height = reader.i16le();
    reader.skip(unused);
    definition.patches.resize(reader.expect(reader.u16le(), 6 + unused));
    if ((patches += definition.patches.size() + 1) > max_patches_in_a_list) {
      throw InputError(where, "places more patches than any engine could");
    }
    for (TextureDefinition::Patch& patch : definition.patches) {
      patch = {reader.i16le(), reader.i16le()};
      const std::size_t index = reader.u16le();
      patch.name = index < patch_names.size() ? patch_names[index] : "#" + std::to_string(index);
      reader.skip(unused);
    }
  }
  return definitions;
}

}  // namespace sectorkit::doom
