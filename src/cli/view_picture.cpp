#include "cli/view_picture.hpp"

#include "base/error.hpp"
#include "base/output_file.hpp"
#include "base/text.hpp"
#include "image/picture_files.hpp"
#include "reject/view_drawing.hpp"

namespace sectorkit::cli {

void write_view_picture(const std::string& path, const doom::Level& level, std::uint32_t sector) {
  const bool is_svg = matches_mask(path, "*.svg");
  if (!is_svg && !matches_mask(path, "*.png")) {
    throw InputError(path, "a picture's name must end in .png or .svg");
  }
  const image::Drawing drawing = draw_view(level, reject::RejectTable::stored_in(level), sector);
  write_output(path, is_svg ? Blob::own(to_svg(drawing)) : write_png(to_picture(drawing)));
}

}  // namespace sectorkit::cli
