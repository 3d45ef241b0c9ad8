#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "sectorkit/blob.hpp"

namespace sectorkit {

static_assert(std::endian::native == std::endian::little, "all formats are little-endian");

/// Reads little-endian values, and throws InputError rather than pass the end.
class ByteReader {
 public:
  /// `where` starts every error message, as in "doom2.wad, MAP01, LINEDEFS".
  ByteReader(Blob data, std::string where) : data_(std::move(data)), where_(std::move(where)) {}

  [[nodiscard]] const std::string& where() const { return where_; }
  [[nodiscard]] std::size_t size() const { return data_.size(); }
  [[nodiscard]] std::size_t position() const { return position_; }
  [[nodiscard]] std::size_t remaining() const { return size() - position_; }

  void seek(std::size_t position);
  void skip(std::size_t count) { advance(count); }

  std::uint8_t u8() { return read<std::uint8_t>(); }
  std::int8_t i8() { return read<std::int8_t>(); }
  std::uint16_t u16le() { return read<std::uint16_t>(); }
  std::int16_t i16le() { return read<std::int16_t>(); }
  std::uint32_t u32le() { return read<std::uint32_t>(); }
  std::int32_t i32le() { return read<std::int32_t>(); }

  Blob blob(std::size_t count) { return data_.slice(advance(count), count); }

  /// A field of `width` bytes up to its first NUL. The view lives as long as the data.
  std::string_view name(std::size_t width) {
    const std::string_view field(data_.text().data() + advance(width), width);
    return field.substr(0, field.find('\0'));
  }

  /// Returns `count` if that many records are left, so that it is safe to allocate them.
  [[nodiscard]] std::size_t expect(std::uint64_t count, std::size_t record_size) const;

 private:
  std::size_t advance(std::size_t count) {
    if (count > remaining()) fail_cut_short();
    return std::exchange(position_, position_ + count);
  }

  template <class T>
  T read() {
    T value;
    std::memcpy(&value, data_.bytes().data() + advance(sizeof value), sizeof value);
    return value;
  }

  [[noreturn]] void fail_cut_short() const;

  Blob data_;
  std::string where_;
  std::size_t position_ = 0;
};

}  // namespace sectorkit
