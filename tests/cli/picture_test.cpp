#include <gmock/gmock.h>

#include "cli/run.hpp"
#include "image/drawing.hpp"
#include "image/picture_files.hpp"
#include "io/file.hpp"
#include "support/files.hpp"
#include "support/level_writer.hpp"
#include "support/map_builder.hpp"

namespace sectorkit::test::picture_test {
namespace {

using image::Colour;
using testing::HasSubstr;

TEST(InspectPicture, ColoursWhatASectorSees) {
  MapBuilder plan;
  plan.pillar(plan.room({0, 0}, {384, 384}), {32, 32}, {96, 96});
  plan.room({384, 0}, {704, 384});
  plan.room({768, 0}, {1152, 384});
  const ScratchFolder folder;
  const std::string wad = folder.write("a.wad", wad_of(plan.finish()));
  ASSERT_EQ(run({"reject", wad, "-o", wad}).status, 0);

  const std::string png = folder.path("view.PNG");
  ASSERT_EQ(run({"inspect", wad, "0", "--picture", png}).status, 0);
  const image::Picture picture = image::read_png(read_file(png), png);
  EXPECT_EQ(picture.at(200, 200), (Colour{240, 228, 66, 255}));
  EXPECT_EQ(picture.at(600, 200), (Colour{0, 114, 178, 255}));
  EXPECT_EQ(picture.at(1000, 200), (Colour{48, 51, 58, 255}));
  EXPECT_EQ(picture.at(88, 344), picture.at(0, 0));

  const std::string svg = folder.path("view.svg");
  ASSERT_EQ(run({"inspect", wad, "2", "--picture", svg}).status, 0);
  EXPECT_THAT(std::string(read_file(svg).text()), HasSubstr(">hidden both ways: 2</text>"));

  EXPECT_THAT(run({"inspect", wad, "--picture", png}).err,
              HasSubstr("needs one level and a sector"));
  EXPECT_THAT(run({"inspect", wad, "0", "--picture", wad}).err, HasSubstr(".png or .svg"));
}

TEST(InspectPicture, NamesStayText) {
  const image::Drawing drawing{.labels = {{.text = "<a>&\xff\x01"}}};
  EXPECT_THAT(to_svg(drawing), HasSubstr(">&#60;a&#62;&#38;?"
                                         "?</text>"));
}

}  // namespace
}  // namespace sectorkit::test::picture_test
