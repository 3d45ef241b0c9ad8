#include "cli/support/notices.hpp"

#include <fmt/core.h>

namespace sectorkit::cli {
namespace {

std::string_view advice_for(Remedy remedy) {
  // clang-format off
  switch (remedy) {
    case Remedy::none: break;
    case Remedy::choose_level: return "; name one with --level";
    case Remedy::replace_output: return "; pass --replace to replace it";
    case Remedy::name_palette: return "; name it with --palette";
    case Remedy::print_things: return "; --print-things gives a table to edit";
    case Remedy::choose_gltf: return "; name a .glb, or pass --format gltf";
    case Remedy::keep_numbers: return ", as with --nodes-arg=--no-prune for ZDBSP";
  }
  // clang-format on
  return "";
}

}  // namespace

std::string describe(const InputError& error) {
  return error.what() + std::string(advice_for(error.remedy()));
}

std::vector<std::string> notices_of(const reject::BuiltLevel& level, bool discards_effects) {
  return all_notices(level, discards_effects, "; --discard-effects drops them");
}

std::vector<std::string> notices_of(const convert::LevelReport& level) {
  std::vector<std::string> notices = level.notices;
  if (!level.excess) return notices;
  std::string notice = fmt::format(
      "reaches {:.0f} units from the origin, past the original engine's {}; {}",
      level.excess->reach, level.excess->range,
      level.excess->can_fit ? "pass --centre" : "it needs an engine with a longer range");
  if (const auto& scale = level.excess->scale) {
    notice += fmt::format(" --scale {}", scale->front());
    if (scale->back() != scale->front()) notice += fmt::format(",{}", scale->back());
  }
  notices.insert(notices.end() - (level.overlaps.empty() ? 0 : 1), std::move(notice));
  return notices;
}

}  // namespace sectorkit::cli
