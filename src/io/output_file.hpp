#pragma once

#include <filesystem>
#include <span>

#include "io/file.hpp"
#include "io/file_kind.hpp"

// How every command writes, so that none loses somebody's work.
namespace sectorkit {

using Paths = std::span<const std::filesystem::path>;

/// Throws InputError unless a file of this kind may take the place of what is at `path`: nothing, a
/// device, or a writable file that is none of `inputs`, and is empty or of the same kind.
/// `FileKind::text` may replace any kind of text.
void check_replaceable(const std::filesystem::path& path, FileKind kind, Paths inputs = {});

/// `replace_file`, if `check_replaceable` allows it.
void write_output(const std::filesystem::path& path, std::span<const Blob> pieces,
                  Paths inputs = {}, Durability durability = Durability::survives_kill);

inline void write_output(const std::filesystem::path& path, const Blob& data) {
  write_output(path, std::span(&data, 1));
}

/// Throws InputError unless `path` is writable, and still holds what was read from it.
void check_updatable(const std::filesystem::path& path, const Blob& as_read);

/// Replaces a file with pieces that were made from it, if `check_updatable` allows it at the last
/// moment. Waits for the disk.
void update_file(const std::filesystem::path& path, const Blob& as_read,
                 std::span<const Blob> pieces);

}  // namespace sectorkit
