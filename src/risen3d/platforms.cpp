#include "risen3d/platforms.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/sorted.hpp"
#include "play/simulation/listing.hpp"
#include "risen3d/model.hpp"

namespace sectorkit::risen3d {

Platforms::Platforms(const play::Machinery& machinery) {
  const Model model = read_model(machinery, lookup_in(*machinery.rules().definitions));
  for (const Line& line : model.lines) {
    const std::uint32_t sector = model.carrier_of(line);
    const double top = (line.flat == no_index ? line.top() : model.flats[line.flat].top) -
                       machinery.level().sectors[sector].floor;
    Platform& platform = by_sector_.try_emplace(sector, Platform{.top = top}).first->second;
    platform.top = std::max(platform.top, top);
    platform.linedefs.push_back(line.linedef);
    if (line.flat != no_index) platform.flats.push_back(model.flats[line.flat].sector);
  }
  for (auto& entry : by_sector_) sort_without_repeats(entry.second.flats);
}

const Platform* Platforms::carried_by(const play::Motion& motion) const {
  const auto found = by_sector_.find(motion.sector);
  return motion.plane == play::Plane::floor && found != by_sector_.end() ? &found->second : nullptr;
}

std::vector<std::uint32_t> Platforms::carriers_of(std::uint32_t sector) const {
  std::vector<std::uint32_t> carriers;
  for (const auto& [carrier, platform] : by_sector_) {
    if (carrier != sector && std::ranges::binary_search(platform.flats, sector))
      carriers.push_back(carrier);
  }
  return carriers;
}

std::vector<std::string> Platforms::describe(std::span<const play::Motion> motions) const {
  std::vector<std::string> lines;
  for (const play::Motion& motion : motions) {
    const Platform* const platform = carried_by(motion);
    if (platform == nullptr) continue;
    const double from = motion.from + platform->top;
    lines.push_back(fmt::format(
        "sector {} carries a 3D platform ({}{}): top {}", motion.sector,
        play::numbered("linedef", platform->linedefs),
        platform->flats.empty() ? "" : "; flats of " + play::numbered("sector", platform->flats),
        motion.from == motion.to ? fmt::format("stays at {}", from)
                                 : fmt::format("{} -> {}", from, motion.to + platform->top)));
  }
  return lines;
}

}  // namespace sectorkit::risen3d
