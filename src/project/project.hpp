#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "io/any_case.hpp"
#include "project/level_list.hpp"
#include "sectorkit/settings.hpp"

namespace sectorkit::buildengine {
class Art;
}
namespace sectorkit::doom {
class TextureSet;
}
namespace sectorkit::play {
struct GameSetup;
}

/// The one way from files to a level. Every command and the viewer start here.
namespace sectorkit::project {

class OptionSource;

/// What projects with the same resources can share, as those of a batch do.
struct Resources {
  /// Throws InputError if one cannot be read.
  explicit Resources(std::span<const std::string> paths);
  /// For the WADs under maps/ of an unpacked PK3, each as a project's one input: `base`, and then
  /// the folder's loose files.
  Resources(const Resources& base, const std::filesystem::path& folder);

  archive::Stack stack;
  std::uint32_t package = no_index;  ///< That folder, among the containers.
  FolderIndex folders;
};

/// Which levels a job is about.
enum class Scope {
  played,  ///< Of each name, the last: the one that a game would load.
  doom,    ///< All of Doom's family, also those that are overridden.
  all,     ///< Both of those.
};

/// A stack of files with its game. It lists the levels of its inputs, which `OpenLevel` opens.
/// Whatever else it gives is read when first wanted. Threads may share it.
class Project {
 public:
  /// Reads the files; `resources`, if given, in place of those in `settings`. Throws InputError if
  /// one cannot be read, or is an archive whose directory is damaged.
  explicit Project(ProjectSettings settings, std::shared_ptr<const Resources> resources = nullptr);
  /// A project of files in memory, which are all inputs.
  explicit Project(archive::Stack inputs, ProjectSettings settings = {});
  Project(Project&&) noexcept;
  ~Project();

  /// The same project, with other bytes in its one input.
  [[nodiscard]] Project with_contents(const Blob& bytes) const;

  [[nodiscard]] const ProjectSettings& settings() const { return settings_; }
  /// The resources, and then the inputs.
  [[nodiscard]] const archive::Stack& stack() const { return stack_; }
  [[nodiscard]] bool is_input(std::uint32_t container) const { return is_input_[container]; }
  /// The one input. Throws InputError unless that is a WAD or a PK3.
  [[nodiscard]] const archive::Container& file() const;
  /// The PK3 or folder that a container lies in, or `no_index`.
  [[nodiscard]] std::uint32_t holder_of(const archive::Container& container) const;
  /// For messages: the inputs.
  [[nodiscard]] std::string where() const;
  /// A file that lies beside one of the stack's and has its name, but this extension.
  [[nodiscard]] std::optional<std::filesystem::path> find_beside(const std::string& file,
                                                                 std::string_view extension) const;

  [[nodiscard]] const std::vector<LevelEntry>& levels() const { return levels_; }
  /// A message for each archive among the inputs that cannot be opened, and is no listed level.
  [[nodiscard]] std::vector<std::string> lost_archives() const;
  /// The levels in a scope, in order. A level that overrides another takes that one's place.
  [[nodiscard]] std::vector<std::size_t> list(Scope scope) const;
  /// Those of them that match any of the masks; all, without masks. Throws InputError if there is
  /// no level, or a mask matches none.
  [[nodiscard]] std::vector<std::size_t> select(std::span<const std::string> masks,
                                                Scope scope = Scope::played) const;
  /// The one name that the masks select, as it is played. Throws InputError if there are several.
  [[nodiscard]] std::size_t select_one(std::span<const std::string> masks, Scope scope) const;
  /// A level's name, or where it is if another file has a level of that name.
  [[nodiscard]] const std::string& label_of(std::size_t level) const;

  // These throw InputError if what they read is damaged.
  [[nodiscard]] const play::GameSetup& game() const;
  [[nodiscard]] const OptionSource& options() const;
  [[nodiscard]] const doom::TextureSet& textures() const;
  [[nodiscard]] const buildengine::Art& art() const;

 private:
  struct Cache;

  void find_levels();
  [[nodiscard]] std::vector<std::size_t> without_overridden(std::vector<std::size_t> levels) const;

  ProjectSettings settings_;
  std::shared_ptr<const Resources> resources_;  ///< Null for files in memory.
  archive::Stack stack_;
  std::uint32_t first_input_ = 0;  ///< Among the stack's containers.
  std::vector<bool> is_input_;
  std::vector<LevelEntry> levels_;
  std::vector<bool> has_namesake_;
  std::unique_ptr<Cache> cache_;
};

}  // namespace sectorkit::project
