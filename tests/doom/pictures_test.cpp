#include "doom/assets/pictures.hpp"

#include <gmock/gmock.h>

#include "base/byte_writer.hpp"
#include "doom/texture_list.hpp"
#include "support/failure.hpp"

namespace sectorkit::doom::pictures_test {
namespace {

/// Each colour's red is its index.
image::Palette reds() {
  image::Palette palette;
  for (int i = 0; i < 256; ++i) palette[i] = {static_cast<std::uint8_t>(i), 0, 0, 255};
  return palette;
}

/// The indices of a picture as letters, column by column, with a dot for a hole.
std::string letters_of(const image::Picture& picture) {
  std::string letters;
  for (int x = 0; x < picture.width; ++x) {
    for (int y = 0; y < picture.height; ++y) {
      letters += picture.at(x, y).alpha == 0 ? '.' : static_cast<char>(picture.at(x, y).red);
    }
  }
  return letters;
}

TEST(Pictures, APatchIsDrawnAsFarAsItGoes) {
  ByteWriter writer;
  writer.u16le(2).u16le(2).u32le(0).u32le(16).u32le(23);
  for (const char* column : {"ab", "cd"}) writer.u8(0).u8(2).u8(0).text(column).u8(0).u8(255);
  const Blob whole = writer.finish();
  const image::Palette palette = reds();
  const std::pair<std::size_t, const char*> cases[] = {{30, "abcd"}, {29, "abcd"}, {28, "abcd"},
                                                       {27, "abc."}, {24, "ab.."}, {20, "a..."}};
  for (const auto& [size, letters] : cases) {
    const PictureLump lump{whole.slice(0, size), "P"};
    EXPECT_EQ(letters_of(lump.read(&palette)), letters) << size;
    EXPECT_EQ(lump.read(&palette).is_cut_short, size < 30) << size;
    EXPECT_EQ(lump.is_cut_short(), size < 30) << size;
  }
  const PictureLump no_columns{whole.slice(0, 16), "P"};
  EXPECT_THAT(test::failure_of([&] { return no_columns.read(&palette); }),
              testing::StartsWith("P: is no picture"));
}

TEST(Pictures, AShortFlatIsFilledUp) {
  const image::Palette palette = reds();
  const PictureLump lump{Blob::own(std::string(4095, 'x')), "F", true};
  const image::Picture picture = lump.read(&palette);
  EXPECT_TRUE(picture.is_cut_short);
  EXPECT_EQ(picture.at(62, 63), palette['x']);
  EXPECT_EQ(picture.at(63, 63), palette[0]);
}

TEST(Pictures, PatchNamesEndWithTheirLump) {
  EXPECT_THAT(read_patch_names(ByteWriter().u32le(2).name("WALL", 8).finish(), "PNAMES"),
              testing::ElementsAre("WALL"));
}

}  // namespace
}  // namespace sectorkit::doom::pictures_test
