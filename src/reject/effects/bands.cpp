// Distances in borders come from breadth-first search. Sixty-four searches run at once, with a bit
// of a word for each, and each step hides the rooms that it reaches in the columns whose band holds
// that distance.

#include "reject/effects/bands.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace sectorkit::reject {
namespace {

/// A breadth-first search from the 64 sectors of one word at once, with a bit for each.
class WordSearch {
 public:
  explicit WordSearch(const Rooms& rooms) : rooms_(rooms), next_(rooms.size() + 1) {}

  void find(const BitMatrix& visible, std::size_t word, std::span<const Band> bands,
            const VisitBits& visit) {
    const std::uint64_t outside = bits_where(bands, [](Band band) { return band.hides_outside; });
    const std::uint64_t active = outside | bits_where(bands, [](Band band) { return band.to > 0; });
    if (active == 0) return;

    marks_.assign(rooms_.size(), {});
    rows_.clear();
    waiting_.clear();
    for (std::uint32_t row = 0; row < visible.size(); ++row) {
      const std::uint64_t wanted = visible.row(row)[word] & active;
      if (wanted == 0) continue;
      rows_.push_back(row);
      Marks& marks = marks_[rooms_.room_of(row)];
      if (marks.wanted == 0) waiting_.push_back(rooms_.room_of(row));
      marks.wanted |= wanted;
    }
    next_count_ = 0;
    for (std::size_t i = 0; i < bands.size(); ++i) {
      reach(rooms_.room_of(word * 64 + i), active & std::uint64_t{1} << i);
    }
    search(bands);
    for (const std::uint32_t row : rows_) {
      const Marks& marks = marks_[rooms_.room_of(row)];
      const std::uint64_t hidden = (marks.inside ^ outside) & visible.row(row)[word];
      if (hidden != 0) visit(row, word, hidden);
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

  /// Has no branch, as none here could be foreseen.
  void reach(std::uint32_t room, std::uint64_t sources) {
    Marks& marks = marks_[room];
    sources &= ~marks.reached;
    next_[next_count_] = room;
    next_count_ += static_cast<int>(marks.fresh == 0) & static_cast<int>(sources != 0);
    marks.fresh |= sources;
    marks.reached |= sources;
  }

  /// The sources that have not yet reached all that is in their view.
  std::uint64_t unfinished() {
    std::uint64_t sources = 0;
    std::erase_if(waiting_, [&](std::uint32_t room) {
      const std::uint64_t missing = marks_[room].wanted & ~marks_[room].reached;
      sources |= missing;
      return missing == 0;
    });
    return sources;
  }

  /// Each source stops when it is finished, so a band far wider than any view costs nothing.
  void search(std::span<const Band> bands) {
    for (int depth = 0; next_count_ != 0; ++depth) {
      const std::uint64_t begun = bits_where(bands, [&](Band band) { return band.from <= depth; });
      const std::uint64_t open = bits_where(bands, [&](Band band) { return depth < band.to; });
      const std::uint64_t going_on = open & unfinished();
      frontier_.clear();
      for (const std::uint32_t room : std::span(next_).first(std::exchange(next_count_, 0))) {
        Marks& marks = marks_[room];
        const std::uint64_t fresh = std::exchange(marks.fresh, 0);
        marks.inside |= fresh & begun & open;
        if ((fresh & going_on) != 0) frontier_.emplace_back(room, fresh & going_on);
      }
      for (const auto& [room, sources] : frontier_) {
        for (const std::uint32_t neighbour : rooms_.neighbours(room)) reach(neighbour, sources);
      }
    }
  }

  const Rooms& rooms_;
  std::vector<Marks> marks_;
  std::vector<std::uint32_t> rows_;     ///< Those with anything in view.
  std::vector<std::uint32_t> waiting_;  ///< Rooms in view of a source that has not reached them.
  std::vector<std::uint32_t> next_;
  std::uint32_t next_count_ = 0;
  std::vector<std::pair<std::uint32_t, std::uint64_t>> frontier_;
};

}  // namespace

void find_banded(const BitMatrix& visible, const Rooms& rooms, std::span<const Band> bands,
                 const VisitBits& visit) {
  // A thread takes a cache line's worth of words at a time.
  constexpr std::size_t run = 8;
  const std::size_t words = visible.words_per_row();
  parallel_work((words + run - 1) / run, [&](WorkQueue& queue) {
    WordSearch search(rooms);
    while (const std::optional<std::size_t> index = queue.next()) {
      for (std::size_t word = *index * run; word < std::min(words, (*index + 1) * run); ++word) {
        const std::span<const Band> rest = bands.subspan(word * 64);
        search.find(visible, word, rest.first(std::min<std::size_t>(64, rest.size())), visit);
      }
    }
  });
}

void hide_bands(BitMatrix& visible, const Rooms& rooms, std::span<const Band> bands) {
  find_banded(visible, rooms, bands, [&](std::uint32_t row, std::size_t word, std::uint64_t bits) {
    visible.row(row)[word] &= ~bits;
  });
}

}  // namespace sectorkit::reject
