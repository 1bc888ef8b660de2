// A line of best play with its positions, seen from the side that starts it: the player.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "warpmate/chess/position.hpp"

namespace warpmate {

class Variation {
 public:
  /// `lead_up`, unless null, is the opponent's move from `origin` to the start of the line. Changes
  /// are counted from `origin`, so that what the opponent has just taken counts against the line.
  Variation(const Position& origin, Move lead_up, std::span<const Move> moves);

  [[nodiscard]] const Position& origin() const { return origin_; }
  [[nodiscard]] Move lead_up() const { return lead_up_; }
  [[nodiscard]] Color player() const { return at(0).side_to_move(); }
  [[nodiscard]] int size() const { return static_cast<int>(moves_.size()); }
  [[nodiscard]] std::span<const Move> moves() const { return moves_; }
  /// Null past the end. The player's moves are the even ones.
  [[nodiscard]] Move operator[](int ply) const { return ply < size() ? moves_[ply] : Move{}; }
  /// Before that move; past the end, the last position.
  [[nodiscard]] const Position& at(int ply) const { return positions_[lesser(ply, size())]; }
  /// By the player from `origin` to there, less what the opponent has won.
  [[nodiscard]] int pawns_won(int ply) const { return pawns_won_[lesser(ply, size())]; }

  [[nodiscard]] std::string san(int ply) const;
  [[nodiscard]] bool captures(int ply) const;
  [[nodiscard]] bool captures_on(int ply, Square square) const {
    return captures(ply) && moves_[ply].to() == square;
  }
  /// It takes the man that has just captured, which for ply 0 is the lead-up's.
  [[nodiscard]] bool recaptures(int ply) const;
  [[nodiscard]] bool checks(int ply) const;
  [[nodiscard]] bool is_forcing(int ply) const {
    return captures(ply) || checks(ply) || (*this)[ply].is_promotion();
  }
  [[nodiscard]] bool ends_in_mate() const;

  /// The ply that takes the man which stands on `square` before `ply`, wherever it has gone.
  [[nodiscard]] std::optional<int> capture_of(int ply, Square square) const;
  /// The first ply from that one on, or the end, that does not take back.
  [[nodiscard]] int after_exchange(int ply) const;

  /// The same play seen by the opponent. It starts a move earlier if there is a lead-up, and
  /// otherwise a move later.
  [[nodiscard]] Variation for_opponent() const;

 private:
  Position origin_;
  Move lead_up_;
  std::vector<Move> moves_;
  std::vector<Position> positions_;
  std::vector<int> pawns_won_;
};

}  // namespace warpmate
