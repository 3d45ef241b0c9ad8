#include "jedi/inf.hpp"

#include <cmath>

#include "base/number.hpp"
#include "base/text.hpp"
#include "jedi/statements.hpp"

namespace sectorkit::jedi {
namespace {

/// The game reads a number as far as it goes.
std::optional<double> inf_number(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  const std::optional<double> number = leading_number<double>(word);
  return number && std::abs(*number) <= max_coordinate ? number : std::nullopt;
}

/// Without the wall that a receiver may name, as in "hall(3)".
std::string receiver(std::string_view word) { return to_upper(word.substr(0, word.find('('))); }

InfItem::Stop read_stop(Statements& in) {
  using Kind = InfItem::Stop::Kind;
  const std::string_view place = in.word();
  InfItem::Stop stop;
  if (place.starts_with('@')) {
    stop = {Kind::above_floor, inf_number(place.substr(1)).value_or(0)};
  } else if (const std::optional<double> height = inf_number(place)) {
    stop = {Kind::absolute, *height};
  } else {
    stop = {Kind::other_floor, 0, to_upper(place)};
  }
  const std::string_view delay = in.word();
  if (!delay.empty()) stop.delay = inf_number(delay).value_or(-1);
  stop.is_final = same_name(delay, "TERMINATE") || same_name(delay, "COMPLETE");
  return stop;
}

void read_setting(Statements& in, InfItem& item) {
  if (in.accept("STOP")) {
    item.stops.push_back(read_stop(in));
  } else if (in.accept("START")) {
    item.first_stop = leading_number<std::int64_t>(in.word()).value_or(0);
  } else if (in.accept("SPEED")) {
    item.speed = inf_number(in.word());
  } else if (in.accept("EVENT_MASK")) {
    const std::string_view mask = in.word();
    item.events = mask == "*" ? ~0U : leading_number<std::uint32_t>(mask).value_or(0);
  } else if (in.accept("SLAVE")) {
    item.slaves.push_back(receiver(in.word()));
  } else if (in.accept("CLIENT")) {
    item.clients.push_back(receiver(in.word()));
  } else if (item.is_elevator && in.accept("MESSAGE")) {
    in.word();  // The stop at which it is sent.
    item.clients.push_back(receiver(in.word()));
  }
}

}  // namespace

std::vector<InfItem> read_inf(std::string_view text, const std::string& where) {
  Statements in(text, where);
  if (!in.accept("INF")) in.fail("is not a Dark Forces INF file, which starts with INF 1.0");
  std::vector<InfItem> items;
  InfItem owner;
  bool is_open = false;
  for (in.next(); !in.at_end(); in.next()) {
    if (in.accept("ITEM")) {
      is_open = false;
      const bool is_line = same_name(in.word(), "LINE");
      owner = {in.accept("NAME") ? to_upper(in.word()) : ""};
      if (is_line)
        owner.wall = in.accept("NUM") ? leading_number<std::int64_t>(in.word()).value_or(-1) : -1;
    } else if (in.accept("CLASS")) {
      owner.is_elevator = in.accept("ELEVATOR");
      is_open = owner.is_elevator || in.accept("TRIGGER");
      if (is_open) items.emplace_back(owner).kind = to_upper(in.word());
    } else if (is_open) {
      read_setting(in, items.back());
    }
  }
  return items;
}

}  // namespace sectorkit::jedi
