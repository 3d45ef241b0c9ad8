#pragma once

#include "play/specials/action.hpp"

/// The vocabulary in which the catalogs of specials are written.
namespace sectorkit::play::parts {

inline constexpr int up = 1;
inline constexpr int down = -1;

constexpr Goal by(int units) { return {Height::start, units}; }

constexpr Action floor_to(int direction, Goal goal, double speed) {
  return {.kind = Kind::floor, .floor = {goal, direction, speed}};
}

constexpr Action ceiling_to(int direction, Goal goal, double speed) {
  return {.kind = Kind::ceiling, .ceiling = {goal, direction, speed}};
}

constexpr Action door_open(double speed) {
  return {.kind = Kind::door, .ceiling = {{Height::lowest_ceiling, -4}, up, speed}};
}

constexpr Action door_close(double speed) {
  return {.kind = Kind::door, .ceiling = {{Height::floor}, down, speed}};
}

/// Sends the action's one plane on to `back` after a wait.
constexpr Action returning(Action action, int wait, Goal back = by(0)) {
  (action.floor.to.height != Height::none ? action.floor : action.ceiling).back = back;
  action.cycle = Cycle::returns;
  action.wait = wait;
  return action;
}

constexpr Action door_cycle(double speed, int wait) {
  return returning(door_open(speed), wait, {Height::floor});
}

constexpr Action as(Kind kind, Action action) {
  action.kind = kind;
  return action;
}

constexpr Action lift(int direction, Goal goal, double speed, int wait) {
  return as(Kind::lift, returning(floor_to(direction, goal, speed), wait));
}

constexpr Action perpetual_lift(double speed, int wait, int lip = 0) {
  Action action = lift(down, {Height::lowest_floor, lip}, speed, wait);
  action.floor.back = {Height::highest_floor_or_own};
  action.cycle = Cycle::perpetual;
  return action;
}

constexpr Action crushing(Action action) {
  action.crushes = true;
  return action;
}

constexpr Action crusher(double speed, Cycle cycle = Cycle::perpetual) {
  Action action = as(Kind::crusher, returning(ceiling_to(down, {Height::floor, 8}, speed), 0));
  action.cycle = cycle;
  return crushing(action);
}

constexpr Action stairs(int step, double speed, Chain chain = Chain::same_flat) {
  Action action = as(Kind::stairs, floor_to(step < 0 ? down : up, by(step), speed));
  action.chain = chain;
  return action;
}

constexpr Action changing(Action action, Change change, ChangeModel model,
                          bool on_arrival = false) {
  action.change = change;
  action.model = model;
  action.changes_on_arrival = on_arrival;
  return action;
}

constexpr Action with_floor(Action action, int direction, Goal goal, double speed) {
  action.floor = {goal, direction, speed};
  return action;
}

constexpr Action locked(Action action, Key key) {
  action.key = key;
  return action;
}

constexpr Action light(Light how, int value = 0) {
  return {.kind = Kind::light, .light = how, .light_value = value};
}

}  // namespace sectorkit::play::parts
