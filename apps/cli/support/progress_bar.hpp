#pragma once

#include <chrono>
#include <mutex>

#include "cli/support/console.hpp"
#include "sectorkit/progress.hpp"

namespace sectorkit::cli {

/// Draws a bar on a terminal once work has taken a while, and wipes it at the end.
class ProgressBar {
 public:
  explicit ProgressBar(const Console& console,
                       std::chrono::milliseconds delay = std::chrono::milliseconds(500));
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// For the work to report through, as long as the bar lives.
  [[nodiscard]] Progress progress();

 private:
  void advance(double fraction);

  const Console& console_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point show_from_;
  double done_ = 0;
  int shown_percent_ = -1;
};

}  // namespace sectorkit::cli
