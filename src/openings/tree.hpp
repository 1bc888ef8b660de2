// What was played from each position in the first plies of many games.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "base/compact_table.hpp"
#include "warpmate/chess/position.hpp"
#include "warpmate/game/result.hpp"

namespace warpmate {

struct VariationMove {
  Position position;  // before it
  Move move;
};

/// What the tree takes from one game.
struct TreeGame {
  Position start;
  std::span<const Move> moves;  // as many as should count; a null move ends them
  pgn::Result result = pgn::Result::Unknown;
  std::array<std::optional<int>, 2> ratings{};  // by Color
  std::optional<int> year{};
  /// In Win% points, by ply. It may be shorter than the moves.
  std::span<const std::optional<double>> losses{};
  /// They were not played, so they count only among a move's `games`.
  std::span<const VariationMove> variations{};
};

/// One move from one position. Its sums are whole numbers, so the order of the games has no effect.
struct TreeMove {
  Key key;
  std::uint32_t check;  // more bits of the position, so that no two share an entry by chance
  Move move;
  std::uint16_t first_year = 0;  // 0 if no game has a date
  std::uint32_t games = 0, white_wins = 0, draws = 0, black_wins = 0;
  std::uint32_t ratings = 0, losses = 0;  // how many are in the sums
  std::uint64_t rating_sum = 0;           // of the mover
  std::uint64_t loss_sum = 0;             // in thousandths

  [[nodiscard]] std::uint64_t hash() const { return key ^ scramble(move.bits()); }
  [[nodiscard]] std::optional<double> mean_rating() const;
  [[nodiscard]] std::optional<double> mean_loss() const;
};

struct TreeFull : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Positions are not stored: a walk from the start positions finds them again.
class OpeningTree {
 public:
  /// An entry with its share of the index or, later, of the walk and of a book that is sorted.
  static constexpr std::size_t kBytesAMove = 88;

  explicit OpeningTree(std::size_t most_moves = SIZE_MAX) : most_moves_(most_moves) {}

  /// A game counts once for a move, however often it plays it in that position. Throws TreeFull.
  void add(const TreeGame& game);
  /// Ends the adding. The functions below need it.
  void close();

  /// The most played first.
  [[nodiscard]] std::vector<TreeMove> moves_from(const Position& position) const;
  using Visit = std::function<void(const Position&, std::span<const TreeMove>)>;
  /// Once for each position that has moves: by distance from a start position, and with the move
  /// counters of that shortest way.
  void walk(const Visit& visit) const;

  /// How many pairs of a position and a move it holds.
  [[nodiscard]] std::size_t size() const { return growing_.size() + moves_.size(); }

 private:
  using Identity = std::pair<Key, std::uint32_t>;

  void add_variations(const TreeGame& game);
  void add_start(const Position& start);
  TreeMove& entry_for(const Position& position, Move move);
  void require_room() const;
  /// The place of its first move, or the size if it has none.
  [[nodiscard]] std::size_t find(const Position& position) const;
  [[nodiscard]] std::vector<TreeMove> moves_at(std::size_t first) const;

  std::size_t most_moves_;
  CompactTable<TreeMove> growing_;
  std::deque<TreeMove> moves_;  // once closed, by position and then by games
  std::map<Identity, Position> starts_;
  std::vector<const TreeMove*>
      counted_;  // in the game at hand, since the last capture or pawn move
};

}  // namespace warpmate
