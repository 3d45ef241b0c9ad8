#include <gmock/gmock.h>

#include <random>

#include "archive/wad/inflate.hpp"
#include "archive/wad/wad.hpp"
#include "archive/zip.hpp"
#include "base/byte_writer.hpp"
#include "base/parallel.hpp"
#include "support/failure.hpp"
#include "support/zip_writer.hpp"

namespace sectorkit::test::wad_and_zip_test {
namespace {

using namespace archive;
using testing::HasSubstr;

Blob text(const char* words) { return Blob::own(std::string(words)); }

std::string listing(const Blob& file) {
  const Wad wad(file, "test.wad");
  std::string list;
  for (const Lump& lump : wad.lumps()) list.append(lump.name + "=").append(lump.data.text()) += ' ';
  return list;
}

/// Its directory comes first, two lumps overlap, a marker points nowhere, and a name has junk.
Blob untidy_wad() {
  ByteWriter wad;
  wad.text("IWAD").u32le(4).u32le(12);
  wad.u32le(79).u32le(4).name("low", 8);
  wad.u32le(0x7fffffff).u32le(0).name("MARK", 8);
  wad.u32le(76).u32le(5).text(std::string_view("B\0junk..", 8));
  wad.u32le(83).u32le(3).name("EIGHTLET", 8);
  return wad.text("abcdefgold").finish();
}

TEST(Wad, EditsLeaveOtherLumpsAsTheyWere) {
  EXPECT_EQ(listing(untidy_wad()), "LOW=defg MARK= B=abcde EIGHTLET=old ");
  const std::vector<WadEdit> edits{{0, WadEdit::Kind::insert, {"FIRST", text("1")}},
                                   {3, WadEdit::Kind::replace, {"EIGHTLET", text("newer")}},
                                   {4, WadEdit::Kind::insert, {"LAST", text("2")}}};
  const Blob edited = join(Wad(untidy_wad(), "test.wad").edited(edits));
  EXPECT_EQ(listing(edited), "FIRST=1 LOW=defg MARK= B=abcde EIGHTLET=newer LAST=2 ");
  EXPECT_THAT(std::string(edited.text()),
              testing::AllOf(testing::StartsWith("IWAD"), HasSubstr("abcdefg"), HasSubstr("low"),
                             HasSubstr("junk"), testing::Not(HasSubstr("old"))));
}

TEST(Wad, EveryCutIsNoticed) {
  const Blob whole = untidy_wad();
  for (std::size_t size = 0; size < whole.size(); ++size) {
    if (size < 76) {
      EXPECT_THAT(failure_of([&] { return Wad(whole.slice(0, size), "cut.wad"); }),
                  HasSubstr("cut.wad"));
    } else {
      const Wad wad(whole.slice(0, size), "cut.wad");
      EXPECT_EQ(wad.lumps()[0].is_cut_short, size < 83);
      EXPECT_FALSE(wad.lumps()[1].is_cut_short);
      EXPECT_TRUE(wad.lumps()[3].is_cut_short);
    }
  }
}

TEST(Wad, LumpsThatAreCutShortStaySoThroughAnEdit) {
  const std::vector<WadEdit> edits{{1, WadEdit::Kind::replace, {"MARK", text("new")}}};
  const Blob edited = join(Wad(untidy_wad().slice(0, 82), "cut.wad").edited(edits));
  EXPECT_EQ(listing(edited), "LOW=def MARK=new B=abcde EIGHTLET= ");
  const Blob restored = join(std::vector{edited, text("gold")});
  EXPECT_EQ(listing(restored), "LOW=defg MARK=new B=abcde EIGHTLET=gol ") << "sizes are kept";
  EXPECT_EQ(join(Wad(edited, "cut.wad").edited(edits)).text(), edited.text());
}

TEST(Wad, AnEndlessDirectoryIsRefused) {
  const Blob file = ByteWriter().text("PWAD").u32le(-1).u32le(12).finish();
  EXPECT_THAT(failure_of([&] { return Wad(file, "x.wad"); }), HasSubstr("directory"));
}

TEST(Zip, EditsLeaveOtherEntriesAsTheyWere) {
  const Blob file =
      make_zip({{"b.txt", text("one")}, {"a/c", text("two"), false}, {"z", text("three")}});
  const Blob edited =
      Zip(file, "x.pk3").edited({{0, {text("u"), Blob(), text("no")}}, {1, {text("dos")}}});
  const Zip zip(edited, "x.pk3");
  EXPECT_THAT(zip.names(), testing::ElementsAre("b.txt", "a/c", "z"));
  EXPECT_EQ(join(std::vector{zip.read(0), zip.read(1), zip.read(2)}).text(), "unodosthree");
  EXPECT_THAT(std::string(edited.text()), HasSubstr("dos")) << "a stored entry stays stored";
  EXPECT_EQ(edited.slice(10, 4).text(), file.slice(10, 4).text()) << "the date stays";
}

TEST(Zip, AnEditNearTheEndLeavesTheOldBytesAlone) {
  const Blob file =
      make_zip({{"art", Blob::own(std::string(5000, 'x')), false}, {"map", text("old")}});
  const std::string before(file.text());
  const Zip zip(file, "x.pk3");
  EXPECT_EQ(Zip(zip.edited({{1, {text("new")}}}), "x.pk3").read(1).text(), "new");
  EXPECT_TRUE(file.text() == before);
  EXPECT_EQ(zip.read(1).text(), "old");
}

TEST(Zip, ALargeEntryIsPackedAlikeOnAnyNumberOfThreads) {
  std::minstd_rand random(1);
  std::string noise((1 << 20) + 5, '\0');
  for (char& byte : noise) byte = static_cast<char>(random());
  const std::vector pieces{text("head"), Blob::own(noise), Blob::own(std::string(3 << 20, 'x'))};
  const Zip zip(make_zip({{"a", text("one")}, {"b", text("two")}}), "x.pk3");
  std::vector<Blob> results;
  for (const int threads : {1, 3}) {
    set_thread_count(threads);
    results.push_back(zip.edited({{0, pieces}, {1, {}}}));
  }
  EXPECT_TRUE(results[0].text() == results[1].text());
  EXPECT_LT(results[0].size(), noise.size() + 10'000);
  EXPECT_TRUE(Zip(results[0], "x.pk3").read(0).text() == join(pieces).text());
  EXPECT_EQ(Zip(results[0], "x.pk3").read(1).text(), "");
}

TEST(Zip, DamageIsNamed) {
  std::string bytes(make_zip({{"a", text("contents"), false}}).text());
  EXPECT_THAT(failure_of([&] { return Zip(Blob::own(bytes.substr(0, 50)), "x.pk3"); }),
              HasSubstr("x.pk3: is a damaged"));
  bytes[bytes.find("contents")] = 'k';
  EXPECT_THAT(failure_of([&] { return Zip(Blob::own(bytes), "x.pk3").read(0); }),
              HasSubstr("x.pk3, a: is damaged"));
}

TEST(Zip, AnEntryIsHeldToItsStatedSizeAndThatToTheLimit) {
  const Blob zeros = Blob::own(std::string(100'000, '\0'));
  const Zip zip(make_zip({{"small", zeros, true, 10}, {"vast", zeros, true, 0xfffffff0}}), "x.pk3");
  EXPECT_THAT(failure_of([&] { return zip.read(0); }), HasSubstr("stated size"));
  EXPECT_THAT(failure_of([&] { return zip.read(1); }), HasSubstr("limit of 512 MiB"));
}

TEST(Zip, LzmaAndXzEntriesAreReadAndKept) {
  const Blob words = Blob::own(std::string(3000, 'a') + "end");
  for (const Packing packing : {Packing::lzma, Packing::xz}) {
    const Blob file = make_zip({{"a", words, true, {}, packing},
                                {"b", words, true, {}, packing},
                                {"c", {}, true, {}, packing}});
    EXPECT_LT(file.size(), 1000);
    for (const std::size_t changed : {0, 1}) {
      const Zip edited(Zip(file, "x.pk3").edited({{changed, {text("new")}}}), "x.pk3");
      EXPECT_EQ(edited.read(changed).text(), "new");
      EXPECT_EQ(edited.read(1 - changed).text(), words.text());
      EXPECT_EQ(edited.read(2).text(), "");
    }
  }
}

TEST(Zip, DamageToLzmaAndXzEntriesIsNamed) {
  for (const Packing packing : {Packing::lzma, Packing::xz}) {
    const Zip lying(make_zip({{"a", text("contents"), true, 7, packing},
                              {"b", text("contents"), true, 9, packing}}),
                    "x.pk3");
    EXPECT_THAT(failure_of([&] { return lying.read(0); }), HasSubstr("x.pk3, a: is damaged"));
    EXPECT_THAT(failure_of([&] { return lying.read(1); }), HasSubstr("x.pk3, b: is damaged"));
    std::string bytes(make_zip({{"a", text("contents"), true, {}, packing}}).text());
    bytes[42] ^= 0x55;
    EXPECT_THAT(failure_of([&] { return Zip(Blob::own(bytes), "x.pk3").read(0); }),
                HasSubstr("x.pk3, a: is damaged"));
  }
}

TEST(Inflate, GrowsUpToItsLimit) {
  constexpr std::size_t size = 2 << 20;
  const Blob packed = deflated(Blob::own(std::string(size, 'x')));
  EXPECT_TRUE(inflate(packed, "here", size).text() == std::string(size, 'x'));
  EXPECT_THAT(failure_of([&] { return inflate(packed, "here", size - 1); }), HasSubstr("limit"));
  EXPECT_THAT(failure_of([&] { return inflate(packed.slice(0, 100), "here", size); }),
              HasSubstr("damaged"));
}

}  // namespace
}  // namespace sectorkit::test::wad_and_zip_test
