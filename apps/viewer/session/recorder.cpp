#include "viewer/session/recorder.hpp"

#include <algorithm>
#include <map>

namespace sectorkit::viewer {
namespace {

/// A moment that only carries on from the two before it takes the place of the last.
void note(std::vector<Moment>& moments, std::int64_t tic, const play::SectorState& state) {
  const Moment next{tic, state.floor, state.ceiling, state.floor_flat, state.light};
  if (!moments.empty() && moments.back() == next) return;
  if (moments.size() >= 2) {
    const Moment& a = moments[moments.size() - 2];
    const Moment& b = moments.back();
    const auto is_even = [&](double Moment::*plane) {
      return (b.*plane - a.*plane) * static_cast<double>(tic - b.tic) ==
             (next.*plane - b.*plane) * static_cast<double>(b.tic - a.tic);
    };
    if (a.tic < b.tic && is_even(&Moment::floor) && is_even(&Moment::ceiling) && a.flat == b.flat &&
        a.light == b.light) {
      moments.pop_back();
    }
  }
  moments.push_back(next);
}

}  // namespace

Recorder::Recorder(const play::Machinery& machinery)
    : simulation_(machinery), stored_(simulation_.sectors()), is_watched_(stored_.size()) {}

void Recorder::watch(std::uint32_t sector) {
  if (std::exchange(is_watched_[sector], 1) != 0) return;
  watched_.push_back({sector});
  for (const std::int64_t at : {std::int64_t{0}, tic()})
    note(watched_.back().moments, at, stored_[sector]);
}

play::Firing Recorder::fire(const play::Trigger& trigger) {
  play::Firing firing = simulation_.fire(trigger);
  for (const play::Motion& motion : firing.motions) watch(motion.sector);
  for (const play::FlatChange& change : firing.flat_changes) watch(change.sector);
  for (const play::Firing::LightChange& change : firing.relights) watch(change.sector);
  note_all();
  return firing;
}

void Recorder::run_until(std::int64_t last_tic) {
  while (tic() < last_tic && work_left_ > 0) step();
}

void Recorder::settle(std::int64_t last_tic) {
  while (tic() < last_tic && work_left_ > 0 && !is_settled()) step();
}

bool Recorder::is_settled() const {
  return std::ranges::all_of(simulation_.movers(), [](const play::Simulation::Mover& mover) {
    return mover.is_stopped || mover.is_timed || mover.is_endless();
  });
}

std::vector<Track> Recorder::tracks() const {
  std::vector<Track> tracks;
  std::map<std::vector<Moment>, std::size_t> numbers;
  for (const auto& [sector, moments] : watched_) {
    const auto [entry, is_new] = numbers.try_emplace(moments, tracks.size());
    if (is_new) tracks.push_back({{}, moments});
    tracks[entry->second].sectors.push_back(sector);
  }
  return tracks;
}

void Recorder::step() {
  simulation_.run(1);
  note_all();
}

void Recorder::note_all() {
  for (auto& [sector, moments] : watched_) note(moments, tic(), simulation_.sectors()[sector]);
  work_left_ -= std::ssize(watched_);
}

}  // namespace sectorkit::viewer
