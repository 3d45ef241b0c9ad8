// 3D lines whose ends just miss each other, or are shared when they should not be. A finding goes
// to the later of two lines.

#include <fmt/core.h>

#include <algorithm>

#include "check/risen3d/risen3d_rules.hpp"

namespace sectorkit::check {
namespace {

using namespace risen3d;

bool have_other_bases(const Line& a, const Line& b) { return a.lower.bottom != b.lower.bottom; }

bool have_other_sectors(const Line& a, const Line& b) {
  return std::minmax(a.front, a.back) != std::minmax(b.front, b.back);
}

/// Of the lines that were added, finds the first that differs from a given one in some respect.
template <bool (*Differ)(const Line&, const Line&)>
class FirstUnlike {
 public:
  void add(const Line& line) {
    if (first_ == nullptr) first_ = &line;
    if (odd_ == nullptr && Differ(*first_, line)) odd_ = &line;
  }
  /// Null if there is none.
  [[nodiscard]] const Line* find(const Line& line) const {
    return first_ != nullptr && Differ(*first_, line) ? first_ : odd_;
  }

 private:
  const Line* first_ = nullptr;
  const Line* odd_ = nullptr;
};

bool is_near(Vec3 a, Vec3 b) { return length(a - b) <= near_miss; }

class EndChecker {
 public:
  EndChecker(const Model& model, const Layers& by_base)
      : model_(model), by_base_(by_base), by_stack_(model.line_stacks.size()) {}

  /// Takes the lines in order.
  std::optional<Finding> check(std::uint32_t index) {
    const Line& line = model_.lines[index];
    const std::uint32_t stack = model_.line_stacks.stack_of(index);
    by_stack_[stack].add(line);
    const Line* const twin =
        model_.line_stacks.members(stack).size() > 1 ? find_merged(line) : nullptr;

    if (const Line* other = find_misaligned(line, stack)) {
      return at_linedef(Severity::warning, "3d-misaligned", line.linedef,
                        fmt::format("almost lies on linedef {}; give stacked lines the very same "
                                    "ends, or Risen3D may build bad nodes",
                                    other->linedef));
    }
    for (const Vec3 end : line.ends) {
      const Line* const other = find_missed(line, end);
      if (other == nullptr) continue;
      Finding finding = at_linedef(
          Severity::warning, "3d-not-closed", line.linedef,
          fmt::format("ends just short of linedef {}; move their ends together", other->linedef));
      finding.position = {end.x, end.y};
      return finding;
    }
    if (twin == nullptr) return std::nullopt;
    return at_linedef(Severity::info, "3d-merged-vertices", line.linedef,
                      fmt::format("shares its vertices with linedef {}, which has other sectors; "
                                  "give it its own, or it may not be drawn",
                                  twin->linedef));
  }

 private:
  const Line* find_merged(const Line& line) {
    const doom::Linedef& stored = model_.level->linedefs[line.linedef];
    FirstUnlike<have_other_sectors>& twins = by_vertices_[std::minmax(stored.from, stored.to)];
    twins.add(line);
    return twins.find(line);
  }

  /// A line at another height that almost lies on this one.
  [[nodiscard]] const Line* find_misaligned(const Line& line, std::uint32_t own_stack) const {
    if (length(line.ends[1] - line.ends[0]) <= 2 * near_miss) return nullptr;
    for (const std::uint32_t stack :
         model_.line_stacks.meeting(geometry::Box2::around(line.ends[0], near_miss))) {
      const Line* const other = by_stack_[stack].find(line);
      if (stack == own_stack || other == nullptr) continue;
      const auto [from, to] = other->ends;
      if ((is_near(from, line.ends[0]) && is_near(to, line.ends[1])) ||
          (is_near(to, line.ends[0]) && is_near(from, line.ends[1]))) {
        return other;
      }
    }
    return nullptr;
  }

  /// A line at the same height that almost makes a corner with an end, unless one touches it.
  [[nodiscard]] const Line* find_missed(const Line& line, Vec3 end) const {
    // The outlines of flats have a rule of their own.
    if (line.flat != no_index || model_.controls[line.back] != no_index) return nullptr;
    const Layer& layer = by_base_.at(line.lower.bottom);
    const Line* missed = nullptr;
    for (const std::uint32_t stack : layer.stacks.meeting(geometry::Box2::around(end, near_miss))) {
      const std::span<const std::uint32_t> members = layer.stacks.members(stack);
      const Line& other = *layer.lines[members[0]];
      if (&other == &line && members.size() == 1) continue;
      if (distance_to(other.ends, end) < hair) return nullptr;
      if (missed == nullptr && other.linedef < line.linedef &&
          std::abs(dot(line.facing(), other.facing())) < 0.99 &&
          (is_near(other.ends[0], end) || is_near(other.ends[1], end))) {
        missed = &other;
      }
    }
    return missed;
  }

  const Model& model_;
  const Layers& by_base_;
  std::vector<FirstUnlike<have_other_bases>> by_stack_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, FirstUnlike<have_other_sectors>> by_vertices_;
};

}  // namespace

void check_ends(const Model& model, const Layers& by_base, Findings& findings) {
  EndChecker checker(model, by_base);
  for (std::uint32_t i = 0; i < model.lines.size(); ++i) {
    if (std::optional<Finding> finding = checker.check(i)) findings.push_back(std::move(*finding));
  }
}

}  // namespace sectorkit::check
