#pragma once

#include <exception>
#include <functional>
#include <utility>

#include "sectorkit/export.h"

namespace sectorkit {

/// Thrown out of work whose listener asked it to stop.
struct SECTORKIT_EXCEPTION Cancelled : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

/// A share of some long work, through which that work reports and can be stopped.
class Progress {
 public:
  /// Gets the fraction of the whole that was just done, from any thread. Returns false to cancel.
  using Listener = std::function<bool(double)>;

  Progress() = default;
  explicit Progress(Listener listener) : listener_(std::move(listener)) {}

  /// The progress of a step that is `fraction` of this work.
  [[nodiscard]] Progress part(double fraction) const {
    Progress part = *this;
    part.share_ *= fraction;
    return part;
  }

  /// Reports that another `fraction` of this work is done. May throw Cancelled.
  void advance(double fraction) const {
    if (listener_ && !listener_(share_ * fraction)) throw Cancelled();
  }

 private:
  Listener listener_;
  double share_ = 1;
};

}  // namespace sectorkit
