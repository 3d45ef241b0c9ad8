#include "archive/wad/wad.hpp"

#include <algorithm>

#include "archive/wad/member.hpp"
#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "base/text.hpp"
#include "io/file.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::archive {
namespace {

constexpr std::size_t header_size = 12;
constexpr std::size_t entry_size = 16;
constexpr std::size_t name_size = 8;

struct Entry {
  std::string_view name;
  Blob data;
  bool is_new = false;
  std::size_t offset = 0;   ///< In the new file.
  std::size_t missing = 0;  ///< Of a lump that is cut short, the bytes that the file lacks.
};

/// Lays out the body of a WAD.
class Body {
 public:
  [[nodiscard]] std::size_t end() const { return end_; }

  void append(Blob piece) {
    end_ += piece.size();
    pieces_.push_back(std::move(piece));
  }

  void align() {
    if (end_ % 4 != 0) append(Blob::own(std::string(4 - end_ % 4, '\0')));
  }

  /// Copies the stretches of `file` that the old entries use, each once, in few large pieces.
  void append_old(const Blob& file, std::vector<Entry>& entries) {
    const auto source = [&](const Entry* entry) {
      return static_cast<std::size_t>(entry->data.bytes().data() - file.bytes().data());
    };
    std::vector<Entry*> old;
    for (Entry& entry : entries) {
      if (!entry.is_new && !entry.data.empty() && entry.missing == 0) old.push_back(&entry);
    }
    std::ranges::sort(old, {}, source);
    for (std::size_t i = 0; i < old.size();) {
      const std::size_t first = source(old[i]);
      std::size_t last = first;
      align();
      for (; i < old.size() && source(old[i]) < last + 4; ++i) {
        old[i]->offset = end_ + source(old[i]) - first;
        last = std::max(last, source(old[i]) + old[i]->data.size());
      }
      append(file.slice(first, last - first));
    }
  }

  [[nodiscard]] std::vector<Blob> finish(std::string_view signature, std::span<Entry> entries) {
    Blob tail;
    for (Entry& entry : entries) {
      if (entry.is_new && !entry.data.empty()) {
        align();
        entry.offset = end_;
        append(entry.data);
      }
      if (entry.missing != 0 && entry.data.size() > tail.size()) tail = entry.data;
    }
    align();
    pieces_.front() = ByteWriter().text(signature).u32le(entries.size()).u32le(end_).finish();
    // Lumps that are cut short stay so: the file ends with what is left of them.
    const std::size_t file_size = end_ + entries.size() * entry_size + tail.size();
    ByteWriter directory;
    for (Entry& entry : entries) {
      if (entry.missing != 0) entry.offset = file_size - entry.data.size();
      directory.u32le(std::max(entry.offset, header_size)).u32le(entry.data.size() + entry.missing);
      directory.name(entry.name, name_size);
    }
    append(directory.finish());
    append(tail);
    return std::move(pieces_);
  }

 private:
  std::vector<Blob> pieces_{1};
  std::size_t end_ = header_size;
};

}  // namespace

bool Wad::has_signature(const Blob& file) {
  return file.text().starts_with("IWAD") || file.text().starts_with("PWAD");
}

Wad::Wad(Blob file, std::string where) : file_(std::move(file)), where_(std::move(where)) {
  if (!has_signature(file_))
    throw InputError(where_, "is not a WAD: it starts with neither IWAD nor PWAD");
  ByteReader reader(file_, where_);
  reader.skip(4);
  const std::size_t count = reader.u32le();
  const std::size_t start = reader.u32le();
  if (start > file_.size() || count > (file_.size() - start) / entry_size) {
    throw InputError(where_, "its directory lies past its end; the file is damaged or cut short");
  }
  directory_ = file_.slice(start, count * entry_size);
  reader.seek(start);
  lumps_.resize(count);
  for (Lump& lump : lumps_) {
    const std::size_t offset = reader.u32le();
    const std::size_t size = reader.u32le();
    lump.name = to_upper(reader.name(name_size));
    if (size == 0) continue;  // Markers often have a meaningless offset.
    Lump member = cut_member(file_, {{}, offset, size});
    lump.data = std::move(member.data);
    lump.is_cut_short = member.is_cut_short;
  }
}

std::vector<Blob> Wad::edited(std::span<const WadEdit> edits) const {
  std::vector<Entry> entries;
  auto edit = edits.begin();
  for (std::size_t i = 0; i <= lumps_.size(); ++i) {
    for (; edit != edits.end() && edit->index == i && edit->kind == WadEdit::Kind::insert; ++edit) {
      entries.push_back({edit->lump.name, edit->lump.data, true});
    }
    if (i == lumps_.size()) break;
    if (edit != edits.end() && edit->index == i && edit->kind == WadEdit::Kind::remove) {
      ++edit;
      continue;
    }
    const std::string_view stored_name = directory_.text().substr(i * entry_size + 8, name_size);
    const bool replaced = edit != edits.end() && edit->index == i;
    entries.push_back({stored_name, replaced ? (edit++)->lump.data : lumps_[i].data, replaced});
    if (!replaced && lumps_[i].is_cut_short) {
      const std::size_t size = ByteReader(directory_.slice(i * entry_size + 4, 4), where_).u32le();
      entries.back().missing = size - lumps_[i].data.size();
    }
  }
  assert(edit == edits.end());

  Body body;
  body.append_old(file_, entries);
  std::vector<Blob> pieces = body.finish(file_.text().substr(0, 4), entries);
  if (body.end() > max_file_size)
    throw InputError(where_, "would grow past a WAD's limit of 2 GiB");
  return pieces;
}

Blob make_wad(std::span<const Lump> lumps) {
  std::vector<Entry> entries;
  for (const Lump& lump : lumps) entries.push_back({lump.name, lump.data, true});
  return join(Body().finish("PWAD", entries));
}

}  // namespace sectorkit::archive
