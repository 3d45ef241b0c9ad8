#include "cli/commands/view_picture.hpp"

#include "base/text.hpp"
#include "image/picture_files.hpp"
#include "io/output_file.hpp"
#include "reject/query/view_drawing.hpp"
#include "sectorkit/error.hpp"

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
