#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace sectorkit {

/// Stands for "no vertex", "no sector" and the like.
inline constexpr std::uint32_t no_index = 0xffffffff;

/// A container's size as the 32-bit number that indexes it.
template <class Container>
[[nodiscard]] std::uint32_t size32(const Container& container) {
  return static_cast<std::uint32_t>(container.size());
}

/// Many short lists in one flat array.
template <class T>
class Lists {
 public:
  Lists() = default;

  /// `produce(file)` calls `file(key, value)` for each value, with keys below `count`. It is run
  /// twice, and must do the same both times. Values keep their order.
  template <class Produce>
  [[nodiscard]] static Lists gather(std::size_t count, const Produce& produce) {
    Lists lists;
    std::vector<std::uint32_t>& starts = lists.starts_;
    starts.resize(count + 2);
    produce([&](std::size_t key, const T&) { ++starts[key + 2]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    lists.values_.resize(starts.back());
    produce([&](std::size_t key, const T& value) { lists.values_[starts[key + 1]++] = value; });
    starts.pop_back();
    return lists;
  }

  /// Files each value under its key, which is below `count`.
  Lists(std::size_t count, const std::vector<std::pair<std::uint32_t, T>>& entries)
      : Lists(gather(count, [&](const auto& file) {
          for (const auto& entry : entries) file(entry.first, entry.second);
        })) {}

  void reserve(std::size_t value_count) { values_.reserve(value_count); }
  void push_back(std::span<const T> list) {
    values_.insert(values_.end(), list.begin(), list.end());
    starts_.push_back(size32(values_));
  }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::span<const T> operator[](std::size_t key) const {
    return {values_.data() + starts_[key], values_.data() + starts_[key + 1]};
  }
  [[nodiscard]] std::span<T> operator[](std::size_t key) {
    return {values_.data() + starts_[key], values_.data() + starts_[key + 1]};
  }

  /// All lists, end to end, and where one of them starts in that.
  [[nodiscard]] std::span<const T> values() const { return values_; }
  [[nodiscard]] std::uint32_t start(std::size_t key) const { return starts_[key]; }

 private:
  std::vector<std::uint32_t> starts_{0};
  std::vector<T> values_;
};

}  // namespace sectorkit
