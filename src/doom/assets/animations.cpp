#include "doom/assets/animations.hpp"

#include <algorithm>

#include "base/byte_reader.hpp"
#include "base/text.hpp"

namespace sectorkit::doom {
namespace {

constexpr int usual_frame_tics = 8;
/// A longer range is a mistake in the order of a file.
constexpr std::ptrdiff_t max_frames = 64;

struct StockAnimation {
  std::string_view first;
  std::string_view last;
  int tics = usual_frame_tics;
};

// clang-format off
constexpr StockAnimation stock_flats[] = {
  {"NUKAGE1", "NUKAGE3"}, {"FWATER1", "FWATER4"}, {"SWATER1", "SWATER4"}, {"LAVA1", "LAVA4"},
  {"BLOOD1", "BLOOD3"}, {"RROCK05", "RROCK08"}, {"SLIME01", "SLIME04"}, {"SLIME05", "SLIME08"},
  {"SLIME09", "SLIME12"}, {"FLTWAWA1", "FLTWAWA3"}, {"FLTSLUD1", "FLTSLUD3"},
  {"FLTTELE1", "FLTTELE4", 6}, {"FLTFLWW1", "FLTFLWW3", 9}, {"FLTLAVA1", "FLTLAVA4"},
  {"FLATHUH1", "FLATHUH4"}};
constexpr StockAnimation stock_walls[] = {
  {"BLODGR1", "BLODGR4"}, {"SLADRIP1", "SLADRIP3"}, {"BLODRIP1", "BLODRIP4"},
  {"FIREWALA", "FIREWALL"}, {"GSTFONT1", "GSTFONT3"}, {"FIRELAV3", "FIRELAVA"},
  {"FIREMAG1", "FIREMAG3"}, {"FIREBLU1", "FIREBLU2"}, {"ROCKRED1", "ROCKRED3"},
  {"BFALL1", "BFALL4"}, {"SFALL1", "SFALL4"}, {"WFALL1", "WFALL4"}, {"DBRAIN1", "DBRAIN4"},
  {"LAVAFL1", "LAVAFL3", 6}, {"WATRWAL1", "WATRWAL3", 4}};
// clang-format on

}  // namespace

Animations::Animations(const std::array<std::vector<Listing>, 2>& listings, const Blob& animated) {
  if (animated.empty()) {
    for (const auto& [first, last, tics] : stock_walls) add(listings[0], false, first, last, tics);
    for (const auto& [first, last, tics] : stock_flats) add(listings[1], true, first, last, tics);
    return;
  }
  constexpr std::size_t record_size = 23;
  constexpr int end_of_list = 255;
  // From here up, some engines make a flat swirl.
  constexpr int swirl = 65536;
  for (ByteReader in(animated, "ANIMATED"); in.remaining() >= record_size;) {
    const int kind = in.u8();
    if (kind == end_of_list) break;
    const bool is_flat = (kind & 1) == 0;
    const std::string last = to_upper(in.name(9));
    const std::string first = to_upper(in.name(9));
    const int tics = in.i32le();
    add(listings[is_flat ? 1 : 0], is_flat, first, last,
        tics > 0 && tics < swirl ? tics : usual_frame_tics);
  }
}

void Animations::add(std::span<const Listing> listings, bool is_flat, std::string_view first,
                     std::string_view last, int tics) {
  for (auto listing = listings.rbegin(); listing != listings.rend(); ++listing) {
    const auto begin = std::ranges::find(*listing, first);
    const auto end = std::find(begin, listing->end(), last);
    if (end == listing->end() || end == begin || end - begin >= max_frames) continue;
    for (auto frame = begin; frame <= end; ++frame) {
      Cycle cycle{{frame + 1, end + 1}, tics};
      cycle.later_frames.insert(cycle.later_frames.end(), begin, frame);
      cycles_[is_flat ? 1 : 0][*frame] = std::move(cycle);
    }
    return;
  }
}

const Animations::Cycle* Animations::cycle_of(const std::string& name, bool is_flat) const {
  const auto& cycles = cycles_[is_flat ? 1 : 0];
  const auto found = cycles.find(name);
  return found == cycles.end() ? nullptr : &found->second;
}

}  // namespace sectorkit::doom
