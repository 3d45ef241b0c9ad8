#pragma once

#include <algorithm>
#include <vector>

namespace sectorkit {

template <class T>
void sort_without_repeats(std::vector<T>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace sectorkit
