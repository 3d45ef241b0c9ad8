#include "support/blockmap_lists.hpp"

#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "support/level_writer.hpp"

namespace sectorkit::test {

BlockmapLists::BlockmapLists(const Blob& lump) {
  ByteReader in(lump, "BLOCKMAP");
  for (int* field : {&x, &y, &columns, &rows}) *field = in.i16le();
  lists.resize(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows));
  for (std::size_t i = 0; i < lists.size(); ++i) {
    in.seek(8 + 2 * i);
    in.seek(std::size_t{2} * in.u16le() + 2);
    for (int line = in.i16le(); line != -1; line = in.i16le()) lists[i].push_back(line);
  }
}

Blob BlockmapLists::lump(bool is_xbm1) const {
  const std::int64_t scale = is_xbm1 ? 65536 : 1;
  std::vector<std::int64_t> words{x * scale, y * scale, columns, rows};
  words.resize(4 + lists.size());
  for (std::size_t i = 0; i < lists.size(); ++i) {
    words[4 + i] = std::ssize(words);
    if (has_leading_zeros) words.push_back(0);
    words.insert(words.end(), lists[i].begin(), lists[i].end());
    words.push_back(-1);
  }
  ByteWriter out;
  if (is_xbm1) out.name("XBM1", 8);
  for (const std::int64_t word : words) is_xbm1 ? out.u32le(word) : out.u16le(word);
  return out.finish();
}

Blob with_lump(const Blob& wad, std::string_view name, const Blob& data) {
  std::vector<archive::Lump> lumps = level_in(wad).source.lumps;
  for (archive::Lump& lump : lumps) {
    if (lump.name == name) lump.data = data;
  }
  return archive::make_wad(lumps);
}

}  // namespace sectorkit::test
