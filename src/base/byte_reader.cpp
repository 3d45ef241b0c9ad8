#include "base/byte_reader.hpp"

#include <fmt/core.h>

#include "sectorkit/error.hpp"

namespace sectorkit {

void ByteReader::seek(std::size_t position) {
  if (position > size()) fail_cut_short();
  position_ = position;
}

std::size_t ByteReader::expect(std::uint64_t count, std::size_t record_size) const {
  if (count > remaining() / record_size) {
    throw InputError(where_, fmt::format("announces {} records but has room for {}; it is damaged "
                                         "or cut short",
                                         count, remaining() / record_size));
  }
  return count;
}

void ByteReader::fail_cut_short() const {
  throw InputError(where_,
                   fmt::format("ends too early, at {} bytes; it is damaged or cut short", size()));
}

}  // namespace sectorkit
