#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/blob.hpp"

namespace sectorkit::archive {

struct Lump;

/// A file in a Stack.
struct Resource {
  /// In its archive or folder, with forward slashes. A lump between a WAD's markers is in the
  /// folder that a PK3 would have for it, as in "flats/FLOOR0_1". Never use it as a place to write.
  std::string path;
  std::string origin;          ///< The archive or folder.
  std::function<Blob()> read;  ///< From any thread, also after the stack is gone.

  /// The path's last part.
  [[nodiscard]] std::string_view name() const {
    return std::string_view(path).substr(path.rfind('/') + 1);
  }
  /// The name without its extension.
  [[nodiscard]] std::string_view stem() const { return name().substr(0, name().rfind('.')); }
  /// For messages, as in "duke3d.grp, E1L1.MAP".
  [[nodiscard]] std::string where() const;
};

/// Archives, folders and loose files as one set of resources, in which later ones override
/// earlier ones.
class Stack {
 public:
  /// A file that was given, or an archive in a folder that was given.
  struct File {
    std::string where;
    Blob bytes;
  };

  Stack() = default;
  /// Throws InputError if one cannot be read, or is an archive whose directory is damaged.
  explicit Stack(std::span<const std::string> paths);

  /// Adds a folder, an archive, or any other file under its own name.
  void add(const std::filesystem::path& path);
  void add(const Blob& bytes, const std::string& where);

  /// In order, with those that are overridden.
  [[nodiscard]] const std::vector<Resource>& resources() const { return resources_; }
  [[nodiscard]] const std::vector<File>& files() const { return files_; }
  /// The last resource with this name, in any folder and letter case; null if there is none.
  [[nodiscard]] const Resource* find(std::string_view name) const;
  /// What `find` gives for each name that matches a mask such as "*.ART", in order of name.
  [[nodiscard]] std::vector<const Resource*> matching(std::string_view mask) const;
  /// A message for each archive that lacks some of its members, or that lies in a folder or a ZIP
  /// and cannot be opened. What is whole can be used; reading the rest throws InputError.
  [[nodiscard]] const std::vector<std::string>& damaged() const { return damaged_; }
  /// For messages: everything that was added.
  [[nodiscard]] const std::string& where() const { return where_; }

 private:
  void add_folder(const std::filesystem::path& folder);
  bool add_archive(const Blob& bytes, const std::string& where);
  bool add_plain_archive(const Blob& bytes, const std::string& where);
  void add_lump(const Lump& lump, const std::string& folder, const std::string& where);
  void note_cut_lumps(std::span<const Lump> lumps, const std::string& where);
  void add_wad(const Blob& bytes, const std::string& where);
  void add_zip(const Blob& bytes, const std::string& where);
  void add_resource(std::string path, const std::string& origin, std::function<Blob()> read);
  void note_input(const std::string& where);

  std::vector<Resource> resources_;
  std::vector<File> files_;
  std::vector<std::string> damaged_;
  std::unordered_map<std::string, std::size_t> last_by_name_;
  std::string where_;
};

}  // namespace sectorkit::archive
