#include "cli/support/browser.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <spawn.h>

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): macOS declares none.
#endif

namespace sectorkit::cli {

bool open_in_browser(const std::string& url) {
#ifdef _WIN32
  const HINSTANCE result =
      ShellExecuteA(nullptr, "open", url.c_str(), nullptr, nullptr, SW_SHOWNORMAL);
  return reinterpret_cast<INT_PTR>(result) > 32;
#else
#ifdef __APPLE__
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
#endif
  std::string address = url;
  char* const words[] = {opener.data(), address.data(), nullptr};
  // In a process group of its own, the browser outlives the Ctrl+C that ends this program.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int failure = posix_spawnp(nullptr, words[0], nullptr, &attributes, words, environ);
  posix_spawnattr_destroy(&attributes);
  return failure == 0;
#endif
}

}  // namespace sectorkit::cli
