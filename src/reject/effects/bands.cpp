#include "reject/effects/bands.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace sectorkit::reject {
namespace {

/// A breadth-first search from the 64 sectors of one word at once, with a bit for each.
class WordSearch {
 public:
  explicit WordSearch(const Rooms& rooms) : rooms_(rooms) {}

  void hide(BitMatrix& visible, std::size_t word, std::span<const Band> bands) {
    const std::uint64_t outside = bits_where(bands, [](Band band) { return band.hides_outside; });
    const std::uint64_t active = outside | bits_where(bands, [](Band band) { return band.to > 0; });
    if (active == 0) return;

    marks_.assign(rooms_.size(), {});
    for (std::size_t row = 0; row < visible.size(); ++row) {
      marks_[rooms_.room_of(row)].wanted |= visible.row(row)[word] & active;
    }
    next_.clear();
    for (std::size_t i = 0; i < bands.size(); ++i) {
      reach(rooms_.room_of(word * 64 + i), active & std::uint64_t{1} << i);
    }
    search(bands);
    for (std::size_t row = 0; row < visible.size(); ++row) {
      const Marks& marks = marks_[rooms_.room_of(row)];
      const std::uint64_t hidden = (marks.inside ^ outside) & marks.wanted;
      if (hidden != 0) visible.row(row)[word] &= ~hidden;
    }
  }

 private:
  /// The sources that a room is in view of, was reached from, just was, and is in the band of.
  struct Marks {
    std::uint64_t wanted = 0;
    std::uint64_t reached = 0;
    std::uint64_t fresh = 0;
    std::uint64_t inside = 0;
  };

  template <class Test>
  static std::uint64_t bits_where(std::span<const Band> bands, const Test& test) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < bands.size(); ++i) bits |= std::uint64_t{test(bands[i])} << i;
    return bits;
  }

  void reach(std::uint32_t room, std::uint64_t sources) {
    Marks& marks = marks_[room];
    sources &= ~marks.reached;
    if (sources == 0) return;
    if (marks.fresh == 0) next_.push_back(room);
    marks.fresh |= sources;
    marks.reached |= sources;
  }

  /// Stops once all that is in view is reached, so a band far wider than any view costs nothing.
  void search(std::span<const Band> bands) {
    auto waiting = std::ranges::count_if(marks_, [](const Marks& m) { return m.wanted != 0; });
    for (int depth = 0; !next_.empty(); ++depth) {
      const std::uint64_t begun = bits_where(bands, [&](Band band) { return band.from <= depth; });
      const std::uint64_t open = bits_where(bands, [&](Band band) { return depth < band.to; });
      frontier_.clear();
      for (const std::uint32_t room : next_) {
        Marks& marks = marks_[room];
        const std::uint64_t fresh = std::exchange(marks.fresh, 0);
        marks.inside |= fresh & begun & open;
        if ((marks.wanted & fresh) != 0 && (marks.wanted & ~marks.reached) == 0) --waiting;
        frontier_.emplace_back(room, fresh & open);
      }
      next_.clear();
      if (waiting == 0) return;
      for (const auto& [room, sources] : frontier_) {
        for (const std::uint32_t neighbour : rooms_.neighbours(room)) reach(neighbour, sources);
      }
    }
  }

  const Rooms& rooms_;
  std::vector<Marks> marks_;
  std::vector<std::uint32_t> next_;
  std::vector<std::pair<std::uint32_t, std::uint64_t>> frontier_;
};

}  // namespace

void hide_bands(BitMatrix& visible, const Rooms& rooms, std::span<const Band> bands) {
  // A thread takes a cache line's worth of words at a time.
  constexpr std::size_t run = 8;
  const std::size_t words = visible.words_per_row();
  parallel_work((words + run - 1) / run, [&](WorkQueue& queue) {
    WordSearch search(rooms);
    while (const std::optional<std::size_t> index = queue.next()) {
      for (std::size_t word = *index * run; word < std::min(words, (*index + 1) * run); ++word) {
        const std::span<const Band> rest = bands.subspan(word * 64);
        search.hide(visible, word, rest.first(std::min<std::size_t>(64, rest.size())));
      }
    }
  });
}

}  // namespace sectorkit::reject
