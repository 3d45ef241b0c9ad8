#include "world/sector_arrangement.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sectorkit/error.hpp"

namespace sectorkit::world {

using geometry::Arrangement;

SectorArrangement::SectorArrangement(std::span<const Sector> sectors, std::string_view where) {
  std::vector<geometry::Segment> segments;
  for (const Sector& sector : sectors) {
    first_walls_.push_back(size32(segments));
    for (const Wall& wall : sector.walls) segments.push_back({wall.from, wall.to});
  }
  lines_ = geometry::arrange(segments, where);

  std::vector<std::pair<std::uint32_t, Owner>> owners;
  owners.reserve(lines_.paths.values().size());
  for (std::uint32_t sector = 0; sector < sectors.size(); ++sector) {
    const std::vector<Wall>& walls = sectors[sector].walls;
    for (std::uint32_t wall = 0; wall < walls.size(); ++wall) {
      for (const std::uint32_t half : path_of(sector, wall)) {
        owners.emplace_back(half, Owner{sector, &walls[wall]});
      }
    }
  }
  owners_ = {lines_.faces.size(), owners};

  std::vector<std::pair<std::uint32_t, std::uint32_t>> borders(lines_.faces.size());
  for (std::uint32_t half = 0; half < borders.size(); ++half) {
    borders[half] = {lines_.faces[half], half};
  }
  borders_ = {lines_.face_count, borders};
  find_sectors(where);
}

void SectorArrangement::find_sectors(std::string_view where) {
  std::vector<std::vector<std::uint32_t>> sets(lines_.face_count);
  std::vector<bool> reached(lines_.face_count);
  std::vector<std::uint32_t> order{Arrangement::outer_face};
  reached[Arrangement::outer_face] = true;
  for (std::size_t done = 0; done < order.size(); ++done) {
    const std::uint32_t face = order[done];
    for (const std::uint32_t half : borders_[face]) {
      const std::uint32_t beyond = lines_.faces[Arrangement::twin(half)];
      if (reached[beyond]) continue;
      reached[beyond] = true;
      order.push_back(beyond);
      std::vector<std::uint32_t>& set = sets[beyond] = sets[face];
      for (const std::uint32_t side : {half, Arrangement::twin(half)}) {
        for (const Owner& owner : owners_[side]) {
          const auto place = std::ranges::lower_bound(set, owner.sector);
          if (place != set.end() && *place == owner.sector) {
            set.erase(place);
          } else {
            set.insert(place, owner.sector);
          }
        }
      }
      if (set.size() > max_storeys) {
        throw InputError(where, fmt::format("more than the limit of {} sectors lie over one place",
                                            max_storeys));
      }
    }
  }
  for (const std::vector<std::uint32_t>& set : sets) sectors_.push_back(set);
}

bool SectorArrangement::leads_on(const Wall& wall, std::uint32_t half) const {
  return std::ranges::binary_search(sectors_beside(Arrangement::twin(half)), wall.neighbour);
}

const Wall* SectorArrangement::wall_of(std::uint32_t sector, std::uint32_t half) const {
  for (const std::uint32_t side : {half, Arrangement::twin(half)}) {
    for (const Owner& owner : owners_[side]) {
      if (owner.sector == sector) return owner.wall;
    }
  }
  return nullptr;
}

}  // namespace sectorkit::world
