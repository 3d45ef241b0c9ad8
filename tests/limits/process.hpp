#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <string>
#include <vector>

namespace sectorkit::test {

struct Caps {
  rlim_t memory = rlim_t{1} << 30;  ///< Bytes of address space.
  rlim_t seconds = 10;              ///< Of processor time.
  /// Writing past this fails, as it does on a full disk.
  rlim_t file_size = RLIM_INFINITY;
};

struct Ending {
  int status = 0;  ///< As a shell gives it: 128 and the signal, if one ended it.
  std::string output;
  double seconds = 0;  ///< Of processor time.
  long megabytes = 0;  ///< At its peak.
};

/// The real program, running in a folder on two threads.
class Process {
 public:
  Process(const std::string& folder, std::vector<std::string> words, const Caps& caps = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Becomes readable when the program prints or ends.
  [[nodiscard]] int output() const { return output_; }
  void kill() const;
  /// Must be called, once.
  [[nodiscard]] Ending wait() const;

 private:
  pid_t id_ = 0;
  int output_ = 0;
};

}  // namespace sectorkit::test
