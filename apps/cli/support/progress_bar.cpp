#include "cli/support/progress_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

namespace sectorkit::cli {
namespace {

constexpr int width = 40;

}  // namespace

ProgressBar::ProgressBar(const Console& console, std::chrono::milliseconds delay)
    : console_(console), show_from_(std::chrono::steady_clock::now() + delay) {}

ProgressBar::~ProgressBar() {
  if (shown_percent_ >= 0)
    console_.err << '\r' << std::string(width + 7, ' ') << '\r' << std::flush;
}

Progress ProgressBar::progress() {
  if (!console_.is_terminal || console_.quiet) return {};
  return Progress([this](double fraction) {
    advance(fraction);
    return true;
  });
}

void ProgressBar::advance(double fraction) {
  const std::lock_guard lock(mutex_);
  done_ += fraction;
  const int percent = std::min(100, static_cast<int>(done_ * 100));
  if (percent == shown_percent_ || std::chrono::steady_clock::now() < show_from_) return;
  shown_percent_ = percent;
  const std::string bar(percent * width / 100, '#');
  console_.err << fmt::format("\r[{:<{}}] {:3}%", bar, width, percent) << std::flush;
}

}  // namespace sectorkit::cli
