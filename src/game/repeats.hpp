// Telling when two records are the same game.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "game/checked_game.hpp"
#include "game/compact_table.hpp"

namespace warpmate {

enum class Sameness : std::uint8_t {
  /// The moves and the surnames; in a short game, which others may well play too, also when it was.
  Game,
  Moves,
};

struct RepeatRule {
  Sameness sameness = Sameness::Game;
  /// Also long games with the same surnames whose moves differ only in the last few.
  bool takes_near = false;
};

/// 128 bits, so that no two games of any database share one by chance.
struct Fingerprint {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  bool operator==(const Fingerprint&) const = default;
};

/// What is compared of a game.
struct GamePrints {
  /// So many plies at the end of each may differ between near repeats.
  static constexpr std::size_t kLoosePlies = 4;

  struct Near {
    std::array<Move, 2 * kLoosePlies> last_moves;
    /// Of the players and the moves before each of `last_moves`, and then of all the moves.
    std::array<Fingerprint, 2 * kLoosePlies + 1> stems;
  };

  std::optional<Fingerprint> exact;
  std::unique_ptr<Near> near;
};

/// For a game whose status is Ok.
GamePrints prints_of(const CheckedGame& game, RepeatRule rule);

/// The games so far that repeat no earlier one.
class FirstCopies {
 public:
  /// The number of the earliest that it repeats. If there is none, it is added under `number`.
  std::optional<std::uint64_t> find_or_add(const GamePrints& prints, std::uint64_t number);

 private:
  struct Exact {
    Fingerprint print;
    std::uint64_t number;

    [[nodiscard]] std::uint64_t hash() const { return print.low; }
  };
  /// Its print leaves out its last moves.
  struct Near : Exact {
    std::array<Move, GamePrints::kLoosePlies> last_moves;
  };

  CompactTable<Exact> exact_;
  CompactTable<Near> near_;
};

}  // namespace warpmate
