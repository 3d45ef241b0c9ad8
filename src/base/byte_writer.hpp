#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sectorkit/blob.hpp"

namespace sectorkit {

/// Appends little-endian values. Each is cut to the width of its field.
class ByteWriter {
 public:
  ByteWriter& u8(std::int64_t value) { return put(value, 1); }
  ByteWriter& u16le(std::int64_t value) { return put(value, 2); }
  ByteWriter& u32le(std::int64_t value) { return put(value, 4); }

  ByteWriter& text(std::string_view bytes) {
    bytes_ += bytes;
    return *this;
  }

  /// A field of `width` bytes, padded with NULs.
  ByteWriter& name(std::string_view name, std::size_t width) {
    name = name.substr(0, width);
    bytes_.append(name).append(width - name.size(), '\0');
    return *this;
  }

  [[nodiscard]] std::size_t size() const { return bytes_.size(); }

  /// Hands over what was written, and starts afresh.
  [[nodiscard]] Blob finish() { return Blob::own(std::exchange(bytes_, {})); }

 private:
  ByteWriter& put(std::int64_t value, int width) {
    for (int i = 0; i < width; ++i) bytes_ += static_cast<char>(value >> (8 * i));
    return *this;
  }

  std::string bytes_;
};

}  // namespace sectorkit
