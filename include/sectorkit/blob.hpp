#pragma once

#include <cassert>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace sectorkit {

/// Immutable bytes with shared ownership. Copies and slices are cheap, and keep the whole alive.
class Blob {
 public:
  Blob() = default;
  Blob(std::shared_ptr<const void> owner, std::span<const std::uint8_t> bytes)
      : owner_(std::move(owner)), bytes_(bytes) {}

  /// Takes over a string or a vector of plain values.
  template <class Container>
  [[nodiscard]] static Blob own(Container container) {
    auto owner = std::make_shared<const Container>(std::move(container));
    const std::span bytes(reinterpret_cast<const std::uint8_t*>(owner->data()),
                          owner->size() * sizeof(*owner->data()));
    return {std::move(owner), bytes};
  }

  [[nodiscard]] std::size_t size() const { return bytes_.size(); }
  [[nodiscard]] bool empty() const { return bytes_.empty(); }
  [[nodiscard]] std::span<const std::uint8_t> bytes() const { return bytes_; }
  [[nodiscard]] std::string_view text() const {
    return {reinterpret_cast<const char*>(bytes_.data()), bytes_.size()};
  }

  [[nodiscard]] Blob slice(std::size_t offset, std::size_t count) const {
    assert(offset <= size() && count <= size() - offset);
    return {owner_, bytes_.subspan(offset, count)};
  }

 private:
  std::shared_ptr<const void> owner_;
  std::span<const std::uint8_t> bytes_;
};

/// The pieces, one after another.
[[nodiscard]] inline Blob join(std::span<const Blob> pieces) {
  std::size_t size = 0;
  for (const Blob& piece : pieces) size += piece.size();
  std::string whole;
  whole.reserve(size);
  for (const Blob& piece : pieces) whole += piece.text();
  return Blob::own(std::move(whole));
}

}  // namespace sectorkit
