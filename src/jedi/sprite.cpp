#include "jedi/sprite.hpp"

#include "base/byte_reader.hpp"

namespace sectorkit::jedi {

Sprite read_sprite(const Blob& file, bool is_wax, const std::string& where) {
  constexpr double pixels_per_unit = 10;
  ByteReader in(file, where);
  geometry::Vec2 pixel{1 / pixels_per_unit, 1 / pixels_per_unit};
  if (is_wax) {
    // Its animations, an animation's views and a view's frames are each a table after a header.
    const auto follow_first = [&](std::size_t header) {
      in.skip(header);
      in.seek(in.u32le());
    };
    follow_first(32);
    pixel.x *= in.i32le() / 65536.0;
    pixel.y *= in.i32le() / 65536.0;
    follow_first(20);
    follow_first(16);
  }
  const double left = in.i32le();
  const double top = in.i32le();
  in.skip(4);  // Whether it is mirrored.
  const Bitmap cell = Bitmap::of_cell(file, in.u32le(), where);
  return {
      cell, {left * pixel.x, -top * pixel.y}, {cell.width() * pixel.x, cell.height() * pixel.y}};
}

}  // namespace sectorkit::jedi
