#include <png.h>

#include <bit>
#include <stdexcept>
#include <unordered_map>

#include "image/picture_files.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::image {
namespace {

class PngReader {
 public:
  PngReader(const Blob& file, std::string_view where) : where_(where) {
    check(png_image_begin_read_from_memory(&image_, file.bytes().data(), file.size()));
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_image_free(&image_); }

  [[nodiscard]] std::array<int, 2> size() const {
    check_picture_size(image_.width, image_.height, where_);
    return {static_cast<int>(image_.width), static_cast<int>(image_.height)};
  }

  Picture read() {
    Picture picture(size()[0], size()[1]);
    image_.format = PNG_FORMAT_RGBA;
    check(png_image_finish_read(&image_, nullptr, picture.pixels.data(), 0, nullptr));
    return picture;
  }

 private:
  void check(int succeeded) const {
    if (succeeded == 0)
      throw InputError(where_, std::string("is a damaged PNG: ") + image_.message);
  }

  png_image image_{.version = PNG_IMAGE_VERSION};
  std::string_view where_;
};

}  // namespace

bool is_png(const Blob& file) { return file.text().starts_with("\x89PNG\r\n\x1a\n"); }

std::array<int, 2> png_size(const Blob& file, std::string_view where) {
  return PngReader(file, where).size();
}

Picture read_png(const Blob& file, std::string_view where) { return PngReader(file, where).read(); }

Blob write_png(const Picture& picture) {
  // Most pictures come from a palette, and with one they are a quarter of the work to pack.
  std::unordered_map<std::uint32_t, std::uint8_t> numbers;
  std::vector<Colour> colours;
  std::vector<std::uint8_t> indices;
  indices.reserve(picture.pixels.size());
  for (const Colour pixel : picture.pixels) {
    const auto [entry, is_new] = numbers.try_emplace(std::bit_cast<std::uint32_t>(pixel),
                                                     static_cast<std::uint8_t>(colours.size()));
    if (is_new) colours.push_back(pixel);
    if (colours.size() > 256) break;
    indices.push_back(entry->second);
  }
  const bool is_indexed = colours.size() <= 256;
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(picture.width),
                  .height = static_cast<png_uint_32>(picture.height),
                  .format = is_indexed ? PNG_FORMAT_RGBA_COLORMAP : PNG_FORMAT_RGBA,
                  .flags = PNG_IMAGE_FLAG_FAST,
                  .colormap_entries = is_indexed ? static_cast<png_uint_32>(colours.size()) : 0};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  const void* const pixels =
      is_indexed ? static_cast<const void*>(indices.data()) : picture.pixels.data();
  if (png_image_write_to_memory(&image, file.data(), &size, 0, pixels, 0, colours.data()) == 0) {
    throw std::runtime_error(image.message);
  }
  return Blob::own(file.substr(0, size));
}

}  // namespace sectorkit::image
