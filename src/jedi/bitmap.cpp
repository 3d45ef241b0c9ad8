#include "jedi/bitmap.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/byte_reader.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::jedi {
namespace {

constexpr std::size_t header_size = 32;
constexpr std::size_t frame_table_start = 34;
constexpr int transparent_flag = 0x8;

enum Compression { plain, runs, runs_of_zero };

void unpack_column(ByteReader& code, int compression, std::span<std::uint8_t> column) {
  // Runs may be empty. Without a bound, every column could wade through the same ones.
  for (std::size_t steps = 2 * column.size() + 16; !column.empty(); --steps) {
    if (steps == 0) throw InputError(code.where(), "has a column that never ends; it is damaged");
    const int control = code.u8();
    const std::size_t length = std::min<std::size_t>(control & 0x7f, column.size());
    if (control < 0x80) {
      std::ranges::copy(code.blob(length).bytes(), column.begin());
    } else {
      std::ranges::fill(column.first(length), compression == runs ? code.u8() : std::uint8_t{0});
    }
    column = column.subspan(length);
  }
}

}  // namespace

Bitmap::Bitmap(Blob file, std::string where) : file_(std::move(file)), where_(std::move(where)) {
  if (!file_.text().starts_with("BM \x1e")) throw InputError(where_, "is not a BM picture");
  ByteReader in(file_, where_);
  in.skip(4);
  width_ = in.u16le();
  height_ = in.u16le();
  in.skip(4);
  int flags = in.u8();
  in.skip(1);
  compression_ = in.u16le();
  columns_start_ = header_size + in.u32le();
  code_start_ = header_size;
  in.seek(header_size);

  if (width_ == 1 && height_ != 1) {
    in.seek(frame_table_start);
    in.seek(frame_table_start + in.u32le());
    width_ = in.u16le();
    height_ = in.u16le();
    in.skip(20);
    flags = in.u8();
    in.skip(3);
    compression_ = plain;
  }
  has_holes_ = (flags & transparent_flag) != 0;
  pixels_start_ = in.position();
  image::check_picture_size(width_, height_, where_);
  if (compression_ > runs_of_zero) {
    throw InputError(where_, fmt::format("has compression {}, which is unknown", compression_));
  }
  // The game draws pictures that lack their last pixels, and some in use do.
  if (compression_ == plain) (void)in.expect(width_ / 2, height_);
}

Bitmap Bitmap::of_cell(const Blob& file, std::size_t offset, std::string where) {
  ByteReader in(file, where);
  in.seek(offset);
  Bitmap cell;
  cell.width_ = in.i32le();
  cell.height_ = in.i32le();
  image::check_picture_size(cell.width_, cell.height_, where);
  cell.compression_ = in.i32le() == 0 ? plain : runs_of_zero;
  in.skip(12);
  if (cell.compression_ == plain) (void)in.expect(cell.width_, cell.height_);
  cell.has_holes_ = true;
  cell.pixels_start_ = cell.columns_start_ = in.position();
  cell.code_start_ = offset;
  cell.file_ = file;
  cell.where_ = std::move(where);
  return cell;
}

std::vector<std::uint8_t> Bitmap::indices() const {
  ByteReader code(file_, where_);
  code.seek(pixels_start_);
  const std::size_t count = static_cast<std::size_t>(width_) * height_;
  if (compression_ == plain) {
    std::vector<std::uint8_t> indices(count);
    std::ranges::copy(code.blob(std::min(count, code.remaining())).bytes(), indices.begin());
    return indices;
  }
  ByteReader starts = code;
  starts.seek(columns_start_);
  std::vector<std::uint8_t> indices(starts.expect(width_, 4) * height_);
  for (std::size_t first = 0; first < count; first += height_) {
    code.seek(code_start_ + starts.u32le());
    unpack_column(code, compression_, std::span(indices).subspan(first, height_));
  }
  return indices;
}

image::Picture Bitmap::draw(const image::Palette& palette) const {
  const std::vector<std::uint8_t> columns = indices();
  image::Picture picture(width_, height_);
  auto index = columns.begin();
  for (int x = 0; x < width_; ++x) {
    for (int y = height_ - 1; y >= 0; --y, ++index) {
      if (*index != 0 || !has_holes_) picture.at(x, y) = palette[*index];
    }
  }
  return picture;
}

}  // namespace sectorkit::jedi
