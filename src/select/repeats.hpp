// Telling when two records are the same game. In doubt, they are not.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "base/compact_table.hpp"
#include "game/checked_game.hpp"

namespace warpmate {

enum class Sameness : std::uint8_t {
  /// The moves and the players; in a short game, which they may well play again, also when it was.
  Game,
  Moves,
};

struct RepeatRule {
  Sameness sameness = Sameness::Game;
  /// Also long games of the same players whose moves differ only in the last few.
  bool takes_near = false;
  /// Whether copies with different variations are different games, as a repertoire's chapters are.
  bool compares_variations = true;
};

/// 128 bits, so that no two games of any database share one by chance.
struct Fingerprint {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  bool operator==(const Fingerprint&) const = default;
};

/// What can tell apart two games with the same moves and players. Each is 0 where it is unknown.
struct Circumstances {
  std::int32_t date = 0;         // YYYYMMDD, with zeros for an unknown month or day
  std::uint32_t variations = 0;  // a hash, or 0 for none
  std::uint16_t time = 0;        // a hash of the time of day
  pgn::Result result = pgn::Result::Unknown;
  bool is_study = false;  // without a result or a player, so that it may never have been played
};

/// What is compared of a game.
struct GamePrints {
  /// So many plies at the end of each may differ between near repeats.
  static constexpr std::size_t kLoosePlies = 4;

  struct Near {
    std::array<Move, 2 * kLoosePlies> last_moves;
    /// Of the moves before each of `last_moves`, and then of all the moves.
    std::array<Fingerprint, 2 * kLoosePlies + 1> stems;
  };

  std::optional<Fingerprint> exact;
  std::unique_ptr<Near> near;
  std::array<std::string, 2> players;  // as they are written
  Circumstances circumstances;
};

/// For a game whose status is Ok. `variations` is a hash of those that people wrote, or 0.
GamePrints prints_of(const CheckedGame& game, RepeatRule rule, std::uint32_t variations);

/// The games so far that repeat no earlier one.
class FirstCopies {
 public:
  explicit FirstCopies(Sameness sameness) : sameness_(sameness) {}

  /// The number of the earliest that it repeats. If there is none, it is added under `number`.
  std::optional<std::uint64_t> find_or_add(const GamePrints& prints, std::uint64_t number);

 private:
  struct Name {
    std::string written;
    std::uint32_t index;

    [[nodiscard]] std::uint64_t hash() const { return std::hash<std::string>()(written); }
  };
  struct Exact {
    Fingerprint print;
    std::uint64_t number;
    std::array<std::uint32_t, 2> players;  // in `names_`
    Circumstances circumstances;

    [[nodiscard]] std::uint64_t hash() const { return print.low; }
  };
  /// Its print leaves out its last moves.
  struct Near : Exact {
    std::array<Move, GamePrints::kLoosePlies> last_moves;
  };

  std::uint32_t index_of_name(const std::string& written);
  [[nodiscard]] bool has_players(const Exact& copy, const GamePrints& prints) const;
  [[nodiscard]] std::optional<std::uint64_t> find_near(const GamePrints& prints);

  Sameness sameness_;
  CompactTable<Name> names_;
  CompactTable<Exact> exact_;
  CompactTable<Near> near_;
};

}  // namespace warpmate
