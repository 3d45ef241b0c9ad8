#include "cli/support/failures.hpp"

#include <filesystem>

#include "cli/support/notices.hpp"

namespace sectorkit::cli {

ExitStatus reporting_failures(const Console& console, const std::function<ExitStatus()>& work) {
  try {
    return work();
  } catch (const InputError& error) {
    console.error(describe(error));
  } catch (const std::filesystem::filesystem_error& error) {
    console.error(error.path1().string() + ": " + error.code().message());
  } catch (const std::bad_alloc&) {
    console.error("out of memory");
  }
  return exit_bad_input;
}

}  // namespace sectorkit::cli
