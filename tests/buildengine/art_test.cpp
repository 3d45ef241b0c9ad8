#include "buildengine/art.hpp"

#include <gmock/gmock.h>

#include "sectorkit/error.hpp"
#include "support/build_writer.hpp"

namespace sectorkit::buildengine::art_test {
namespace {

using image::Colour;
using test::make_art;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Colour n has red n mod 64, followed by `tables` further bytes.
Blob palette_file(std::size_t tables) {
  std::string bytes(768 + tables, '\0');
  for (int i = 0; i < 256; ++i) bytes[3 * i] = static_cast<char>(i % 64);
  return Blob::own(bytes);
}

TEST(Art, DrawsColumnsFromTheTopWithEitherFormOfPalette) {
  for (const std::size_t tables : {2 + 32 * 256 + 65536, 32 * 256 + 32640}) {
    archive::Stack stack;
    stack.add(make_art(252, {{0, 0}, {3, 2}}), "tiles000.art");
    stack.add(palette_file(tables), "palette.dat");
    const Art art(stack);
    EXPECT_TRUE(art.tile(252).pixels.empty());
    const image::Picture picture = draw_tile(art.tile(253), art.palette().value());
    ASSERT_EQ(picture.width, 3);
    EXPECT_NEAR(picture.at(0, 0).red, 61 * 255 / 63.0, 1);
    EXPECT_NEAR(picture.at(0, 1).red, 62 * 255 / 63.0, 1);
    EXPECT_EQ(picture.at(1, 0), Colour()) << "index 255 is a hole";
    EXPECT_EQ(picture.at(1, 1), (Colour{0, 0, 0, 255}));
  }
}

TEST(Art, BloodsPaletteHasFullBytes) {
  archive::Stack stack;
  stack.add(palette_file(0), "BLOOD.PAL");
  EXPECT_EQ(Art(stack).palette().value()[63].red, 63);
}

TEST(Art, LaterFilesReplaceTilesWhateverTheirNames) {
  archive::Stack stack;
  stack.add(make_art(0, {{2, 2}, {3, 3}}), "TILES000.ART");
  stack.add(Blob::own("BUILDART" + std::string(make_art(0, {{0, 0}, {5, 5}}).text())), "MOD.ART");
  const Art art(stack);
  EXPECT_EQ(art.tile(0).width, 2);
  EXPECT_EQ(art.tile(1).width, 5);
}

TEST(Art, ReadsOffsets) {
  std::string bytes(make_art(0, {{1, 1}}).text());
  bytes.replace(20, 4, "\x43\xfe\x05\x02");
  Art art;
  art.add_tiles(Blob::own(bytes), "");
  EXPECT_EQ(art.tile(0).x_offset, -2);
  EXPECT_EQ(art.tile(0).y_offset, 5);
}

TEST(Art, DrawsWhatThereIsOfATileThatIsCutShort) {
  const Blob whole = make_art(0, {{4, 4}});
  Art art;
  art.add_tiles(whole.slice(0, whole.size() - 1), "");
  image::Palette palette;
  palette.fill({1, 1, 1, 255});
  const image::Picture picture = draw_tile(art.tile(0), palette);
  EXPECT_TRUE(picture.is_cut_short);
  EXPECT_EQ(picture.at(3, 2).alpha, 255);
  EXPECT_EQ(picture.at(3, 3).alpha, 0);
}

TEST(Art, NamesTheTileAtFault) {
  const auto expect_refusal = [](const Blob& file, const std::string& message) {
    EXPECT_THAT([&] { Art().add_tiles(file, "a.art"); },
                ThrowsMessage<InputError>(HasSubstr(message)));
  };
  const Blob good = make_art(10, {{4, 4}, {4, 4}});
  expect_refusal(good.slice(0, good.size() - 16), "a.art: tile 11 lies past the end");
  expect_refusal(good.slice(0, 20), "a.art: announces 2 records");
  expect_refusal(good.slice(4, 40), "not an ART file");
  expect_refusal(make_art(10, {{-4, 4}}), "a.art, tile 10");
  expect_refusal(make_art(2'000'000'000, {{1, 1}}), "announces tiles 2000000000");
}

}  // namespace
}  // namespace sectorkit::buildengine::art_test
