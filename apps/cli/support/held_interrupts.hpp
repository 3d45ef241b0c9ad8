#pragma once

namespace sectorkit::cli {

/// While one of these lives, Ctrl+C and other requests to end the program wait, so that destructors
/// can tidy up. The last one to go ends the program.
class HeldInterrupts {
 public:
  /// Throws InputError if a request is waiting already.
  HeldInterrupts();
  HeldInterrupts(const HeldInterrupts&) = delete;
  HeldInterrupts& operator=(const HeldInterrupts&) = delete;
  ~HeldInterrupts();

  [[nodiscard]] static bool is_one_waiting();
};

}  // namespace sectorkit::cli
