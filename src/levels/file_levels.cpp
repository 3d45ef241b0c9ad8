#include "levels/file_levels.hpp"

#include <mutex>

#include "base/any_case.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "buildengine/to_world.hpp"
#include "jedi/to_world.hpp"

namespace sectorkit::levels {
namespace {

using archive::Resource;
using archive::Stack;

constexpr world::Flaw::Kind damaged_objects{"damaged object file",
                                            "the level's .O file cannot be read"};

bool is_given_by_itself(const Resource& file) { return file.origin.empty(); }

/// `read` gets a world with nothing but its name and its place for messages.
Entry entry_of(const Resource& file, std::string format,
               const std::function<world::MendedWorld(world::World)>& read) {
  Entry entry{to_upper(file.stem()), std::move(format), file.where()};
  entry.extension = to_upper(file.name().substr(file.stem().size()));
  entry.inspect = [read, blank = world::World{entry.name, entry.where}] { return read(blank); };
  entry.load = [inspect = entry.inspect, where = entry.where](const LoadOptions& options) {
    if (!options.fire.empty()) throw InputError(where, "only a Doom level has lines to fire");
    world::World world = inspect().world;
    if (!options.game.empty()) world.game = to_lower(options.game.front());
    return world;
  };
  return entry;
}

/// A stack's art, read when the first of its levels is.
class SharedArt {
 public:
  const buildengine::Art& of(const Stack& stack) {
    const std::lock_guard lock(mutex_);
    if (!art_) art_.emplace(stack);
    return *art_;
  }

 private:
  std::mutex mutex_;
  std::optional<buildengine::Art> art_;
};

std::vector<jedi::Object> objects_of(const Resource& level, const Stack& stack) {
  if (const Resource* file = stack.find(std::string(level.stem()) + ".O")) {
    return jedi::read_objects(file->read().text(), file->where());
  }
  if (!is_given_by_itself(level)) return {};
  const auto beside = in_any_case(std::filesystem::path(level.path).replace_extension(".O"));
  if (!is_regular_file(beside)) return {};
  return jedi::read_objects(read_file(beside).text(), beside.string());
}

}  // namespace

std::vector<Entry> build_levels(const Stack& stack) {
  const auto art = std::make_shared<SharedArt>();
  std::vector<Entry> levels;
  for (const Resource& file : stack.resources()) {
    if (!matches_mask(file.name(), "*.MAP")) continue;
    Blob bytes;
    try {
      bytes = file.read();
    } catch (const InputError& error) {
      levels.push_back(entry_of(
          file, "damaged",
          [error](const world::World&) -> world::MendedWorld { throw InputError(error); }));
      continue;
    }
    // Whoever names a damaged map should learn what is wrong with it.
    const bool is_binary = bytes.text().substr(0, 64).find('\0') != std::string_view::npos;
    if (!buildengine::is_map(bytes) && !(is_given_by_itself(file) && is_binary)) continue;
    levels.push_back(
        entry_of(file, buildengine::format_of(bytes), [&stack, art, bytes](world::World blank) {
          const buildengine::Map map = buildengine::read_map(bytes, blank.where);
          // The map does not say which game it is for, but that game's script gives it away.
          blank.game = map.is_blood                        ? "blood"
                       : stack.find("GAME.CON") != nullptr ? "duke"
                                                           : "build";
          return to_world(map, art->of(stack), std::move(blank));
        }));
    levels.back().size = bytes.size();
  }
  return levels;
}

std::vector<Entry> jedi_levels(const Stack& stack) {
  std::vector<Entry> levels;
  for (const Resource& file : stack.resources()) {
    if (!matches_mask(file.name(), "*.LEV")) continue;
    levels.push_back(entry_of(file, "Dark Forces", [&stack, file](world::World blank) {
      const jedi::Level level = jedi::read_level(file.read().text(), blank.where);
      blank.game = "darkforces";
      std::vector<jedi::Object> objects;
      bool has_damaged_objects = false;
      try {
        objects = objects_of(file, stack);
      } catch (const InputError& error) {
        blank.notices.push_back(std::string(error.what()) + "; the objects are left out");
        has_damaged_objects = true;
      }
      world::MendedWorld mended = to_world(level, objects, stack, std::move(blank));
      if (has_damaged_objects) mended.note({damaged_objects});
      return mended;
    }));
  }
  return levels;
}

}  // namespace sectorkit::levels
