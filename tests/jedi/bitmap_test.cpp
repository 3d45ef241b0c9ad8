#include "jedi/bitmap.hpp"

#include <gmock/gmock.h>

#include "base/byte_writer.hpp"
#include "sectorkit/error.hpp"
#include "support/jedi_writer.hpp"

namespace sectorkit::jedi::bitmap_test {
namespace {

using namespace std::string_literals;
using test::make_bm;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Row by row from the top, with -1 for a hole.
std::vector<int> indices_of(const Blob& file) {
  image::Palette palette;
  for (int i = 0; i < 256; ++i) palette[i] = {static_cast<std::uint8_t>(i), 0, 0, 255};
  std::vector<int> indices;
  for (const image::Colour pixel : Bitmap(file, "a.bm").draw(palette).pixels) {
    indices.push_back(pixel.alpha == 0 ? -1 : pixel.red);
  }
  return indices;
}

Blob compressed(int compression, const std::string& first, const std::string& second) {
  ByteWriter out;
  out.text("BM \x1e").u16le(2).u16le(3).u32le(0).u8(0x3e).u8(0).u16le(compression);
  out.u32le(first.size() + second.size()).name("", 12);
  return out.text(second).text(first).u32le(second.size()).u32le(0).finish();
}

TEST(Bitmap, ColumnsRunUpwards) {
  EXPECT_THAT(indices_of(make_bm(2, 3, "\0\1\2\3\4\5"s)), ElementsAre(2, 5, 1, 4, 0, 3));
  EXPECT_THAT(indices_of(make_bm(1, 1, "\7")), ElementsAre(7));
}

TEST(Bitmap, MayBeALittleShortOrLong) {
  EXPECT_THAT(indices_of(make_bm(2, 2, "\1\2\3")), ElementsAre(2, 0, 1, 3));
  EXPECT_THAT(indices_of(make_bm(2, 2, "\1\2\3\4\5")), ElementsAre(2, 4, 1, 3));
}

TEST(Bitmap, UnpacksBothCompressions) {
  // 0x80 is a run of nothing, and a run may overshoot its column.
  EXPECT_THAT(indices_of(compressed(1, "\x80\x09\x82\x07\x01\x00"s, "\x01\x05\x85\x06")),
              ElementsAre(-1, 6, 7, 6, 7, 5));
  EXPECT_THAT(indices_of(compressed(2, "\x80\x82\x01\x07", "\x02\x05\x06\x81")),
              ElementsAre(7, -1, -1, 6, -1, 5));
}

TEST(Bitmap, AnAnimationGivesItsFirstFrame) {
  ByteWriter out;
  out.text("BM \x1e").u16le(1).u16le(70).u16le(-2).u16le(2).u8(0x36).name("", 19);
  out.u8(10).u8(2).u32le(8).u32le(38);
  for (const std::string& pixels : {"\0\1"s, "\2\3"s}) {
    out.u16le(2).u16le(1).name("", 20).u8(0x3e).name("", 3).text(pixels);
  }
  EXPECT_THAT(indices_of(out.finish()), ElementsAre(-1, 1));
}

TEST(Bitmap, DamageIsRefused) {
  for (const Blob& file : {Blob::own("text"s), make_bm(8000, 8000, "\1"), make_bm(0, 4, ""),
                           compressed(3, "", ""), compressed(2, std::string(100, '\x80'), "\x83"),
                           compressed(1, "\1\1", "\1\1").slice(0, 38)}) {
    EXPECT_THAT([&] { indices_of(file); }, ThrowsMessage<InputError>(HasSubstr("a.bm: ")));
  }
}

}  // namespace
}  // namespace sectorkit::jedi::bitmap_test
