#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sectorkit::cli {

/// Runs the program `words[0]`, looked for as the system does, with the other words as its
/// arguments. No shell sees them. The program reads nothing, and all that it prints goes to `log`.
///
/// The program is ended as soon as `HeldInterrupts` has a request waiting.
///
/// Returns its exit status, or 128 plus the signal that ended it. Throws std::system_error if it
/// cannot be started.
[[nodiscard]] int run_process(std::vector<std::string> words, const std::filesystem::path& log);

/// The command line that a Windows program splits into these words.
[[nodiscard]] std::string windows_command_line(const std::vector<std::string>& words);

}  // namespace sectorkit::cli
