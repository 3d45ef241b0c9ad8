#include "archive/zip_directory.hpp"

#include <bzlib.h>
#include <gmock/gmock.h>
#include <zlib.h>

#include "archive/zip.hpp"
#include "base/byte_writer.hpp"
#include "support/failure.hpp"
#include "support/zip_writer.hpp"

namespace sectorkit::test {
namespace {

using archive::Zip;
using archive::ZipDirectory;
using archive::ZipRecord;
using testing::HasSubstr;

Blob bytes_of(std::string_view words) { return Blob::own(std::string(words)); }

std::uint32_t checksum(std::string_view words) {
  return static_cast<std::uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(words.data()), words.size()));
}

/// An entry "a" that holds "contents" as `packed`, and an entry "b", after `change` to the first.
template <class Change>
Blob changed_zip(std::string_view packed, const Change& change) {
  const Blob plain = make_zip({{"a", bytes_of(packed), false}, {"b", bytes_of("other"), false}});
  ZipDirectory directory = archive::read_zip_directory(plain, "x.pk3");
  directory.records[0].size = 8;
  directory.records[0].crc = checksum("contents");
  change(directory.records[0], directory);
  const std::size_t start = plain.text().find("PK\1\2");
  return join(std::vector{plain.slice(0, start), write_zip_directory(directory, start)});
}

TEST(ZipFormat, NamesAreUtf8OrCodePage437AndKeepTheirBytes) {
  const Blob file = make_zip({{"caf\x82\xb0\1", bytes_of("1")}, {"café€", bytes_of("2")}});
  const Blob edited = Zip(file, "x.pk3").edited({{0, {bytes_of("new")}}});
  EXPECT_THAT(Zip(edited, "x.pk3").names(), testing::ElementsAre("café░☺", "café€"));
  EXPECT_THAT(std::string(edited.text()), HasSubstr("caf\x82"));
}

TEST(ZipFormat, AUnicodePathCountsWhileItFitsTheName) {
  for (const std::string_view made_for : {"a", "renamed"}) {
    const Blob file = changed_zip("contents", [&](ZipRecord& record, ZipDirectory&) {
      record.extra =
          ByteWriter().u16le(0x7075).u16le(7).u8(1).u32le(checksum(made_for)).text("ä").finish();
    });
    EXPECT_EQ(Zip(file, "x.pk3").names()[0], made_for == "a" ? "ä" : "a");
  }
}

TEST(ZipFormat, CommentsAreKeptEvenIfTheyLookLikeTheEnd) {
  const std::string comment = "PK\5\6" + std::string(30, '\0');
  const Blob file = changed_zip("contents", [&](ZipRecord& record, ZipDirectory& directory) {
    record.comment = bytes_of("of the entry");
    directory.comment = bytes_of(comment);
  });
  const ZipDirectory after =
      archive::read_zip_directory(Zip(file, "x.pk3").edited({{0, {bytes_of("new")}}}), "x.pk3");
  EXPECT_EQ(after.comment.text(), comment);
  EXPECT_EQ(after.records.at(0).comment.text(), "of the entry");
}

TEST(ZipFormat, Bzip2IsRead) {
  std::string source = "contents";
  std::string packed(200, '\0');
  auto size = static_cast<unsigned>(packed.size());
  ASSERT_EQ(BZ2_bzBuffToBuffCompress(packed.data(), &size, source.data(), 8, 1, 0, 0), BZ_OK);
  const auto read = [&](std::uint64_t stated_size) {
    const Blob file = changed_zip(packed.substr(0, size), [&](ZipRecord& record, ZipDirectory&) {
      record.method = 12;
      record.size = stated_size;
    });
    return Zip(file, "x.pk3").read(0);
  };
  EXPECT_EQ(read(8).text(), "contents");
  EXPECT_THAT(failure_of([&] { return read(7); }), HasSubstr("x.pk3, a: is damaged"));
}

TEST(ZipFormat, WhatCannotBeReadIsNamedAndKept) {
  const Blob locked = changed_zip("secret", [](ZipRecord& one, ZipDirectory&) { one.flags = 1; });
  const Blob odd = changed_zip("secret", [](ZipRecord& one, ZipDirectory&) { one.method = 98; });
  for (const auto& [file, cause] : {std::pair(locked, "is encrypted"), {odd, "method 98"}}) {
    const Blob edited = Zip(file, "x.pk3").edited({{1, {bytes_of("new")}}});
    EXPECT_THAT(failure_of([&] { return Zip(edited, "x.pk3").read(0); }), HasSubstr(cause));
    EXPECT_THAT(std::string(edited.text()), HasSubstr("secret"));
  }
}

TEST(ZipFormat, Zip64HoldsLargeSizesAndManyEntries) {
  constexpr std::uint64_t vast = std::uint64_t{5} << 30;
  const Blob file = changed_zip("contents", [&](ZipRecord& record, ZipDirectory& directory) {
    record.size = vast;
    directory.records.resize(0x10001, ZipRecord(directory.records[1]));
  });
  EXPECT_NE(file.text().find("PK\6\6"), std::string_view::npos);
  const Zip zip(file, "x.pk3");
  EXPECT_EQ(zip.stated_size(0), vast);
  EXPECT_EQ(zip.read(0x10000).text(), "other");
}

TEST(ZipFormat, ADescriptorStaysWithItsEntry) {
  ZipRecord record{.flags = ZipRecord::descriptor_flag, .name = bytes_of("a")};
  for (const std::string_view signature : {"PK\7\10", ""}) {
    ByteWriter entry;
    entry.text(write_local_header(record, {}).text()).text("contents").text(signature);
    const Blob start = entry.u32le(checksum("contents")).u32le(8).u32le(8).finish();
    ZipDirectory directory{.records = {record}};
    directory.records[0].size = directory.records[0].packed_size = 8;
    directory.records[0].crc = checksum("contents");
    const Blob file = join(std::vector{start, write_zip_directory(directory, start.size())});
    EXPECT_EQ(Zip(file, "x.pk3").read(0).text(), "contents");
    EXPECT_EQ(Zip(file, "x.pk3").edited({}).text(), file.text());
  }
}

TEST(ZipFormat, AChangedByteIsNoticedOrHarmless) {
  const Blob file = make_zip({{"a", bytes_of("contents")}});
  for (std::size_t i = 0; i < file.size(); ++i) {
    std::string bytes(file.text());
    bytes[i] = static_cast<char>(~bytes[i]);
    try {
      EXPECT_EQ(Zip(Blob::own(bytes), "x.pk3").read(0).text(), "contents") << i;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), testing::StartsWith("x.pk3")) << i;
    }
  }
}

}  // namespace
}  // namespace sectorkit::test
