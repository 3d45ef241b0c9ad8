#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "archive/wad/wad.hpp"
#include "archive/zip.hpp"
#include "base/lists.hpp"

namespace sectorkit::archive {

/// Whether a file has the name of a ZIP that engines load.
[[nodiscard]] bool names_zip(std::string_view path);
/// Whether a path within a PK3 or a folder is that of a WAD under maps/.
[[nodiscard]] bool names_map_wad(std::string_view path);

/// A file in a Stack.
struct Resource {
  /// In its archive or folder, with forward slashes. A lump between a WAD's markers is in the
  /// folder that a PK3 would have for it, as in "flats/FLOOR0_1". Never use it as a place to write.
  std::string path;
  std::string origin;          ///< The archive or folder.
  std::function<Blob()> read;  ///< From any thread, also after the stack is gone.
  std::uint32_t container = 0;

  /// The path's last part.
  [[nodiscard]] std::string_view name() const {
    return std::string_view(path).substr(path.rfind('/') + 1);
  }
  /// The name without its extension.
  [[nodiscard]] std::string_view stem() const { return name().substr(0, name().rfind('.')); }
  /// For messages, as in "duke3d.grp, E1L1.MAP".
  [[nodiscard]] std::string where() const;
};

/// A file in a folder or a ZIP.
struct Member {
  std::string path;  ///< With forward slashes.
  std::function<Blob()> read;
  std::uint64_t stated_size = 0;       ///< In a ZIP, known without unpacking it.
  std::size_t entry = 0;               ///< In a ZIP.
  std::uint32_t container = no_index;  ///< If it is an archive.
};

/// What was added to a Stack, or an archive that was found in that.
struct Container {
  enum class Kind { loose_file, folder, wad, zip, other_archive, damaged };

  Kind kind = Kind::loose_file;
  std::string where;  ///< For messages. Outside a ZIP, this is its path.
  std::uint32_t parent = no_index;
  std::string path;  ///< In the folder or ZIP that it lies in.
  Blob bytes;
  std::shared_ptr<const Wad> wad;
  std::shared_ptr<const Zip> zip;
  std::vector<Member> members;  ///< Of a folder or a ZIP.
  std::string failure;          ///< Of a damaged one.

  /// Engines take such a WAD for one level with the file's name, and load no other lump of it.
  [[nodiscard]] bool is_map_wad() const { return names_map_wad(path); }
};

/// Archives, folders and loose files as one set of resources, in which later ones override
/// earlier ones. Nothing else looks into a PK3 or a folder.
class Stack {
 public:
  /// Adds an archive, or any other file under its own name. Throws InputError if it is an archive
  /// whose directory is damaged. `path` is its place in a folder that is added without it.
  void add(const Blob& bytes, const std::string& where, const std::string& path = {});
  void add_folder(std::vector<Member> members, const std::string& where);

  /// In order, with those that are overridden.
  [[nodiscard]] const std::vector<Resource>& resources() const { return resources_; }
  /// In order, each before those in it.
  [[nodiscard]] const std::vector<Container>& containers() const { return containers_; }
  /// The ZIP that holds a container, or else that container.
  [[nodiscard]] std::uint32_t file_of(std::uint32_t container) const;
  /// The last resource with this name, in any folder and letter case; null if there is none.
  [[nodiscard]] const Resource* find(std::string_view name) const;
  /// What `find` gives for each name that matches a mask such as "*.ART", in order of name.
  [[nodiscard]] std::vector<const Resource*> matching(std::string_view mask) const;
  /// A message for each archive that lacks some of its members, or that lies in a folder or a ZIP
  /// and cannot be opened. What is whole can be used; reading the rest throws InputError.
  [[nodiscard]] const std::vector<std::string>& damaged() const { return damaged_; }

 private:
  bool add_archive(Container container);
  void add_lumps(std::span<const Lump> lumps, bool has_markers);
  void add_members(std::uint32_t parent, std::vector<Member> members);
  void open_member(std::uint32_t parent, Member& member);
  void add_resource(Resource resource);

  std::vector<Resource> resources_;
  std::vector<Container> containers_;
  std::vector<std::string> damaged_;
  std::unordered_map<std::string, std::size_t> last_by_name_;
};

}  // namespace sectorkit::archive
