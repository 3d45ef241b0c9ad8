#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "image/picture.hpp"

namespace sectorkit::image {

[[nodiscard]] bool is_png(const Blob& file);
/// The width and the height, without reading the pixels. Both throw InputError.
[[nodiscard]] std::array<int, 2> png_size(const Blob& file, std::string_view where);
[[nodiscard]] Picture read_png(const Blob& file, std::string_view where);

[[nodiscard]] Blob write_png(const Picture& picture);
[[nodiscard]] Blob write_tga(const Picture& picture);

// The sides of the pictures below must be multiples of 16. Their holes become index 255.

/// Quake's texture, in the colours of `palette` that light affects.
[[nodiscard]] Blob write_mip(const Picture& picture, std::string_view name, const Palette& palette);
/// Half-Life's, which has a palette of its own.
[[nodiscard]] Blob write_half_life_mip(const Picture& picture, std::string_view name);
/// Quake II's.
[[nodiscard]] Blob write_wal(const Picture& picture, std::string_view name, const Palette& palette,
                             std::uint32_t surface_flags, std::uint32_t contents,
                             std::string_view next_frame = {});

/// A WAD2 of Quake's textures, or a WAD3 of Half-Life's, each under its own name.
[[nodiscard]] Blob write_texture_wad(std::span<const Blob> mips, int version);

}  // namespace sectorkit::image
