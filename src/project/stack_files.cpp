#include "project/stack_files.hpp"

#include <algorithm>

#include "archive/wad/member.hpp"
#include "base/text.hpp"
#include "io/file.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::project {
namespace {

namespace fs = std::filesystem;

/// Far more than any game has, and far fewer than a disk that was named by mistake.
constexpr std::size_t max_folder_entries = 200'000;

std::vector<archive::Member> members_of(const fs::path& folder) try {
  std::vector<fs::path> paths;
  std::size_t entries = 0;
  for (fs::recursive_directory_iterator entry(folder); entry != end(entry); ++entry) {
    if (++entries > max_folder_entries) {
      throw InputError(folder.string(),
                       "holds more than the limit of " + counted(max_folder_entries, "file"));
    }
    if (is_hidden(entry->path())) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      paths.push_back(entry->path());
    }
  }
  std::ranges::sort(paths);
  std::vector<archive::Member> members;
  members.reserve(paths.size());
  for (const fs::path& path : paths) {
    members.push_back(
        {path.lexically_relative(folder).generic_string(), [path] { return read_file(path); }});
  }
  return members;
} catch (const fs::filesystem_error& error) {
  throw InputError(folder.string(), "cannot be read: " + error.code().message());
}

}  // namespace

void add_path(archive::Stack& stack, const fs::path& path) {
  if (std::error_code reported_by_reading; fs::is_directory(path, reported_by_reading)) {
    stack.add_folder(members_of(path), path.string());
  } else {
    stack.add(read_file(path), path.string());
  }
}

void add_loose_files(archive::Stack& stack, const fs::path& folder) {
  std::vector<archive::Member> members = members_of(folder);
  std::erase_if(members, [](const archive::Member& member) {
    const std::string& path = member.path;
    return matches_mask(path, "maps/*") || matches_mask(path, "*.wad") ||
           archive::names_zip(path) || archive::names_plain_archive(path);
  });
  stack.add_folder(std::move(members), folder.string());
}

archive::Stack open_stack(std::span<const std::string> paths) {
  archive::Stack stack;
  for (const std::string& path : paths) add_path(stack, path);
  return stack;
}

std::vector<fs::path> files_of(const archive::Stack& stack) {
  std::vector<fs::path> paths;
  for (std::uint32_t i = 0; i < stack.containers().size(); ++i) {
    const archive::Container& file = stack.containers()[i];
    if (stack.file_of(i) == i && file.kind != archive::Container::Kind::folder)
      paths.emplace_back(file.where);
  }
  return paths;
}

bool is_hidden(const fs::path& path) {
  const std::string name = path.filename().string();
  return name.starts_with('.') || name == "__MACOSX";
}

}  // namespace sectorkit::project
