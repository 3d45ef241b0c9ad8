#pragma once

#include "buildengine/map.hpp"

namespace sectorkit::buildengine {

[[nodiscard]] bool is_blood_map(const Blob& file);

/// Checks the checksum and deciphers the records. `read_map` calls this, and checks their links.
[[nodiscard]] Map read_blood_records(const Blob& file, const std::string& where);

}  // namespace sectorkit::buildengine
