#include <algorithm>
#include <cstddef>
#include <cstring>
#include <mutex>
#include <new>
#include <stdexcept>

#include "sectorkit/build.hpp"
#include "sectorkit/sectorkit.h"

struct sectorkit_result {  // NOLINT(readability-identifier-naming): C's name.
  std::vector<sectorkit::archive::Lump> built;
  std::vector<sectorkit_lump> views;  ///< Of `built`.
  std::vector<std::string> notices;
  std::string error;
};

namespace sectorkit {
namespace {

static_assert(static_cast<int>(play::Game::strife) + 1 == SECTORKIT_GAME_STRIFE);
static_assert(static_cast<int>(play::Engine::zdoom) + 1 == SECTORKIT_ENGINE_ZDOOM);
static_assert(static_cast<int>(NodeFormat::zgl3) == SECTORKIT_NODES_ZGL3);
static_assert(static_cast<int>(BlockmapFormat::none) == SECTORKIT_BLOCKMAP_NONE);

struct BadArgument : std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::string name_from(const char* name) {
  constexpr std::size_t longest = 8;
  return {name, strnlen(name, longest)};
}

std::vector<archive::Lump> borrow(const sectorkit_lump* lumps, std::size_t count) {
  if (lumps == nullptr && count != 0) throw BadArgument("a list of lumps is null");
  std::vector<archive::Lump> borrowed;
  for (const sectorkit_lump& lump : std::span(lumps, count)) {
    if (lump.name == nullptr) throw BadArgument("a lump has no name");
    const std::string name = name_from(lump.name);
    if (lump.data == nullptr && lump.size != 0) throw BadArgument(name + " has a size but no data");
    borrowed.push_back({name, {nullptr, {static_cast<const std::uint8_t*>(lump.data), lump.size}}});
  }
  return borrowed;
}

/// The caller's settings in this version's form. Those that it does not know must be at 0.
sectorkit_settings current_form(const sectorkit_settings* given) {
  constexpr std::size_t first_size = offsetof(sectorkit_settings, progress_context) + sizeof(void*);
  sectorkit_settings settings = SECTORKIT_SETTINGS_INIT;
  if (given == nullptr) return settings;
  if (given->struct_size < first_size) {
    throw BadArgument("the settings do not start from SECTORKIT_SETTINGS_INIT");
  }
  const std::string_view bytes(reinterpret_cast<const char*>(given), given->struct_size);
  if (bytes.find_first_not_of('\0', sizeof settings) != std::string_view::npos) {
    throw BadArgument("a setting needs a later version than " SECTORKIT_VERSION);
  }
  std::memcpy(&settings, given, std::min(sizeof settings, bytes.size()));
  return settings;
}

int checked(int number, int last, const std::string& setting) {
  if (number < 0 || number > last) throw BadArgument("the " + setting + " is not known");
  return number;
}

/// In C, 0 asks for detection and the choices count from 1.
template <class Enum>
std::optional<Enum> choice_from(int number, int last, const std::string& setting) {
  return checked(number, last, setting) == 0 ? std::nullopt
                                             : std::optional(static_cast<Enum>(number - 1));
}

NodeSettings node_settings_from(const sectorkit_settings& given) {
  return {static_cast<NodeFormat>(checked(given.node_format, SECTORKIT_NODES_ZGL3, "node format")),
          static_cast<BlockmapFormat>(
              checked(given.blockmap, SECTORKIT_BLOCKMAP_NONE, "blockmap format")),
          given.best != 0};
}

RejectSettings reject_settings_from(const sectorkit_settings& given) {
  if (given.threads < 0) throw BadArgument("the number of threads is below 0");
  return {.game = choice_from<play::Game>(given.game, SECTORKIT_GAME_STRIFE, "game"),
          .engine = choice_from<play::Engine>(given.engine, SECTORKIT_ENGINE_ZDOOM, "engine"),
          .definitions = borrow(given.definitions, given.definition_count),
          .tight = given.tight != 0,
          .discard_effects = given.discard_effects != 0,
          .threads = given.threads};
}

/// Spares a C program the sum and the lock, and is silent once it has cancelled.
Progress progress_from(const sectorkit_settings& given) {
  if (given.progress == nullptr) return {};
  struct Total {
    std::mutex mutex;
    double done = 0;
    bool goes_on = true;
  };
  return Progress([total = std::make_shared<Total>(), report = given.progress,
                   context = given.progress_context](double step) {
    const std::lock_guard lock(total->mutex);
    total->done = std::min(1.0, total->done + step);
    total->goes_on = total->goes_on && report(context, total->done) != 0;
    return total->goes_on;
  });
}

sectorkit_status fail(sectorkit_result& result, sectorkit_status status, const char* why) {
  result = {.error = why};
  return status;
}

/// What every call that builds lumps shares.
template <class Build>
sectorkit_status build_result(const sectorkit_settings* settings, sectorkit_result** out,
                              const Build& build) noexcept try {
  if (out == nullptr) return SECTORKIT_BAD_ARGUMENT;
  *out = nullptr;
  sectorkit_result& result = *(*out = new sectorkit_result);
  try {
    const sectorkit_settings given = current_form(settings);
    const Progress progress = progress_from(given);
    BuiltLumps built = build(given, progress);
    progress.advance(1);  // A pass that has nothing to do reports nothing.
    result.built = std::move(built.lumps);
    result.notices = std::move(built.notices);
    for (const archive::Lump& lump : result.built) {
      result.views.push_back({lump.name.c_str(), lump.data.bytes().data(), lump.data.size()});
    }
    return SECTORKIT_OK;
  } catch (const InputError& error) {
    return fail(result, SECTORKIT_BAD_INPUT, error.what());
  } catch (const BadArgument& error) {
    return fail(result, SECTORKIT_BAD_ARGUMENT, error.what());
  } catch (const Cancelled& error) {
    return fail(result, SECTORKIT_CANCELLED, error.what());
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return fail(result, SECTORKIT_INTERNAL_ERROR, error.what());
  } catch (...) {
    return fail(result, SECTORKIT_INTERNAL_ERROR, "an exception of an unknown type");
  }
} catch (...) {
  delete std::exchange(*out, nullptr);
  return SECTORKIT_OUT_OF_MEMORY;
}

}  // namespace
}  // namespace sectorkit

sectorkit_status sectorkit_build_reject(const sectorkit_lump* lumps, size_t count,
                                        const sectorkit_settings* settings,
                                        sectorkit_result** result) {
  using namespace sectorkit;
  return build_result(
      settings, result, [&](const sectorkit_settings& given, const Progress& progress) {
        BuiltReject built =
            build_reject(borrow(lumps, count), reject_settings_from(given), progress);
        return BuiltLumps{{{"REJECT", std::move(built.lump)}}, std::move(built.notices)};
      });
}

sectorkit_status sectorkit_build_level(const sectorkit_lump* lumps, size_t count,
                                       const sectorkit_settings* settings,
                                       sectorkit_result** result) {
  using namespace sectorkit;
  return build_result(settings, result,
                      [&](const sectorkit_settings& given, const Progress& progress) {
                        return build_level(borrow(lumps, count), node_settings_from(given),
                                           reject_settings_from(given), progress);
                      });
}

const sectorkit_lump* sectorkit_result_lump(const sectorkit_result* result, size_t index) {
  return result != nullptr && index < result->views.size() ? &result->views[index] : nullptr;
}

const char* sectorkit_result_notice(const sectorkit_result* result, size_t index) {
  if (result == nullptr || index >= result->notices.size()) return nullptr;
  return result->notices[index].c_str();
}

const char* sectorkit_result_error(const sectorkit_result* result) {
  return result != nullptr ? result->error.c_str() : "out of memory";
}

void sectorkit_result_free(sectorkit_result* result) { delete result; }

int sectorkit_reads_lump(const char* name) try {
  return name != nullptr && sectorkit::reads_lump(sectorkit::name_from(name)) ? 1 : 0;
} catch (...) {
  return 1;  // To give a lump's data is never wrong.
}

const char* sectorkit_version() { return SECTORKIT_VERSION; }
