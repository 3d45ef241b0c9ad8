#pragma once

#include <vector>

#include "play/simulation/simulation.hpp"
#include "play/solve/course.hpp"

namespace sectorkit::solve {

/// The voodoo dolls that conveyors carry. It is a value.
class Dolls {
 public:
  struct Doll {
    enum class Mood : std::uint8_t {
      awake,
      held,      ///< Until one of `watched` moves.
      circling,  ///< It goes round and changes nothing, likewise, or until a key is taken.
      lost,      ///< What it does from here on is not known.
    };

    Vec2 at;
    Vec2 speed;
    double z = 0;
    double fall = 0;
    std::uint32_t actor = 0;
    std::uint32_t sector = 0;
    Mood mood = Mood::awake;
    std::vector<std::uint32_t> watched;      ///< Sectors, in order.
    std::vector<std::uint32_t> teleporters;  ///< Taken since one of those last moved.
    std::vector<std::uint32_t> fired;        ///< The lines that have moved a plane since it woke.
  };

  /// As the level starts. `course` must outlive this.
  explicit Dolls(const Course& course);

  /// Plays one tic of `planes` and of the dolls. Appends to `fired` the lines with which they move
  /// a plane or end the level.
  void run_tic(play::Simulation& planes, play::Keys& keys, std::vector<const Trigger*>* fired);
  /// To be called when the player takes a key.
  void wake_circlers();

  /// Those that a conveyor may ever carry.
  [[nodiscard]] const std::vector<Doll>& all() const { return dolls_; }
  /// Whether one is awake, or a running mover of `planes` wakes it.
  [[nodiscard]] bool may_stir(const play::Simulation& planes) const;
  /// By which a doll has ended the level.
  [[nodiscard]] Exit exit() const { return exit_; }
  /// Per sector, whether a doll that is lost may move it. Empty if none is lost.
  [[nodiscard]] std::vector<bool> upset_sectors() const;

  /// Dolls that are held count as equal within the little that they creep.
  [[nodiscard]] bool operator==(const Dolls& other) const;
  [[nodiscard]] std::uint64_t hash() const;

 private:
  const Course* course_;
  std::vector<Doll> dolls_;
  int busy_tics_ = 0;  ///< Since none could stir.
  Exit exit_ = Exit::none;
};

}  // namespace sectorkit::solve
