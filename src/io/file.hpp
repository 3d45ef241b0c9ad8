#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "sectorkit/blob.hpp"

namespace sectorkit {

/// The offsets in a WAD are signed 32-bit numbers, and no other format needs more.
inline constexpr std::uint64_t max_file_size = 0x7fffffff;

[[nodiscard]] Blob read_file(const std::filesystem::path& path);

enum class Durability {
  survives_kill,        ///< Enough for a file that can be made again.
  survives_power_loss,  ///< Waits for the disk. For a file that replaces its own source.
};

/// Writes the pieces beside `path` and then renames the result, so that `path` is always either
/// the whole old file or the whole new one. Follows a link, and keeps the old file's permissions.
void replace_file(const std::filesystem::path& path, std::span<const Blob> pieces,
                  Durability durability = Durability::survives_kill);

inline void replace_file(const std::filesystem::path& path, const Blob& data) {
  replace_file(path, std::span(&data, 1));
}

[[nodiscard]] bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace sectorkit
