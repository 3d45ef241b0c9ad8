#pragma once

#include <string>

namespace sectorkit::cli {

/// Asks the system to show an address, without waiting. Returns false if it has no means to.
bool open_in_browser(const std::string& url);

}  // namespace sectorkit::cli
