#include "cli/support/console.hpp"

#include <nlohmann/json.hpp>
#include <ostream>

#include "base/text.hpp"

namespace sectorkit::cli {

void Console::result(std::string_view line) const {
  if (!quiet) out << printable(line) << '\n';
}

void Console::json(const Json& value) const {
  out << value.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

void Console::notice(std::string_view line) const {
  if (!quiet) err << printable(line) << '\n';
}

void Console::error(std::string_view line) const {
  err << "sectorkit: error: " << printable(line) << '\n';
}

}  // namespace sectorkit::cli
