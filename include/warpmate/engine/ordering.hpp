// The order in which the search tries moves.
#pragma once

#include <cstdint>

#include "warpmate/chess/movegen.hpp"
#include "warpmate/engine/exchange.hpp"
#include "warpmate/engine/tuning.hpp"

namespace warpmate {

/// Kinds of move, from the last tried to the first.
enum class Band : std::uint32_t {
  LosingQuiet,
  Sacrifice,  // a capture or check that loses material, or an underpromotion
  Quiet,
  Check,
  Killer,
  GoodNoisy,
  HashMove,
  Unstarted,  // above every move
};

/// A move with its band and merit above it in one word. No two moves of a position have the same
/// word, so the order is the same however the list was generated, and a node needs no sorted list:
/// its next move is the greatest word below the last one.
class RankedMove {
 public:
  static constexpr int kMaxMerit = 4095;

  RankedMove() = default;
  WM_HD constexpr explicit RankedMove(std::uint32_t word) : word_(word) {}
  WM_HD constexpr RankedMove(Band band, int merit, Move move)
      : word_(static_cast<std::uint32_t>(band) << 29 | (merit + kMaxMerit + 1) << 16 |
              move.bits()) {}

  /// Below every move of the band, and above all moves of lower bands and the word 0.
  WM_HD static constexpr RankedMove floor_of(Band band) {
    return RankedMove(static_cast<std::uint32_t>(band) << 29 | 1);
  }

  [[nodiscard]] WM_HD constexpr Band band() const { return static_cast<Band>(word_ >> 29); }
  [[nodiscard]] WM_HD constexpr int merit() const {
    return static_cast<int>(word_ >> 16 & 0x1FFF) - kMaxMerit - 1;
  }
  [[nodiscard]] WM_HD constexpr Move move() const { return Move::from_bits(word_); }
  [[nodiscard]] WM_HD constexpr std::uint32_t word() const { return word_; }

 private:
  std::uint32_t word_;
};

/// The best of `count` moves that rank below `last`; it has a null move if there is none.
template <Team T>
WM_HD RankedMove next_below(const T& team, const RankedMove* moves, int count, RankedMove last) {
  // Subtraction wraps the words below `last` to the top of the range, and keeps their order.
  std::uint32_t best = 0 - last.word();
  spread(team, count, [&](int i) { best = greater(best, moves[i].word() - last.word()); });
  return RankedMove(team.max(best) + last.word());
}

/// How often moving each piece to each square has refuted something.
class History {
 public:
  template <Team T>
  WM_HD void clear(const T& team) {
    spread(team, Placement::kCount, [&](int i) { merits_[i] = 0; });
  }

  [[nodiscard]] WM_HD int merit(Piece piece, Square to) const {
    return merits_[Placement(piece, to).index()];
  }

  /// A penalty is a negative bonus. Merits saturate towards the limit.
  template <Team T>
  WM_HD void reward(const T& team, Piece piece, Square to, int bonus) {
    std::int16_t& merit = merits_[Placement(piece, to).index()];
    const int next = merit + bonus - merit * magnitude(bonus) / tuning::kHistoryLimit;
    publish(team, merit, static_cast<std::int16_t>(next));
  }

 private:
  Array<std::int16_t, Placement::kCount> merits_;
};

WM_HD bool is_noisy(const Position& position, Move move) {
  return position.is_capture(move) || move.is_promotion();
}

/// The material, in pawns, that a move wins on the spot.
WM_HD int material_gain(const Position& position, Move move) {
  if (move.is_plain()) return material_value(position.type_on(move.to()));
  if (move.is_promotion()) {
    return material_value(position.type_on(move.to())) + material_value(move.promoted_to()) - 1;
  }
  return move.is_en_passant() ? 1 : 0;
}

/// Ranks the moves of one position.
class MoveRanker {
 public:
  /// `attacked` is what the opponent attacks; it matters only for quiet moves.
  WM_HD MoveRanker(const Position& position, MoveKinds kinds, Bitboard attacked,
                   const History& history, Move hash_move, Move killer)
      : position_(position),
        history_(history),
        hash_move_(hash_move),
        killer_(killer),
        attacked_(attacked) {
    if (!includes(kinds, MoveKinds::Quiet)) return;
    const Color them = opponent(position.side_to_move());
    const Square king = position.king(them);
    pawn_checks_ = pawn_attacks(bit(king), them);
    knight_checks_ = knight_attacks(king);
    bishop_checks_ = bishop_attacks(king, position.occupied());
    rook_checks_ = rook_attacks(king, position.occupied());
  }

  [[nodiscard]] WM_HD RankedMove rank(Move move) const {
    if (move == hash_move_) return {Band::HashMove, 0, move};
    const PieceType type = position_.type_on(move.from());
    const int gain = material_gain(position_, move);
    const int value = material_value(move.is_promotion() ? move.promoted_to() : type);
    // One call serves both kinds of move, so that lanes do not wait for each other twice.
    const bool at_risk = type != PieceType::King && (gain > 0 || contains(attacked_, move.to()));
    const bool loses = at_risk && loses_exchange(position_, move, gain, value);
    if (gain > 0) {
      const bool poor = loses || (move.is_promotion() && move.promoted_to() != PieceType::Queen);
      return {poor ? Band::Sacrifice : Band::GoodNoisy, 16 * gain - value, move};
    }
    int merit = history_.merit(Piece(position_.side_to_move(), type), move.to());
    if (contains(attacked_, move.from())) merit += tuning::kEscapeBonusPerPawn * value;
    return {quiet_band(move, gives_direct_check(type, move.to()), loses), merit, move};
  }

 private:
  static_assert(tuning::kHistoryLimit + 15 * tuning::kEscapeBonusPerPawn <= RankedMove::kMaxMerit);

  [[nodiscard]] WM_HD Band quiet_band(Move move, bool checks, bool loses) const {
    if (loses) return checks ? Band::Sacrifice : Band::LosingQuiet;
    if (move == killer_) return Band::Killer;
    return checks ? Band::Check : Band::Quiet;
  }

  [[nodiscard]] WM_HD bool gives_direct_check(PieceType type, Square to) const {
    Bitboard checks = 0;
    if (type == PieceType::Pawn) checks = pawn_checks_;
    if (type == PieceType::Knight) checks = knight_checks_;
    if (type == PieceType::Bishop || type == PieceType::Queen) checks = bishop_checks_;
    if (type == PieceType::Rook || type == PieceType::Queen) checks |= rook_checks_;
    return contains(checks, to);
  }

  const Position& position_;
  const History& history_;
  Move hash_move_;
  Move killer_;
  Bitboard attacked_;
  Bitboard pawn_checks_ = 0;
  Bitboard knight_checks_ = 0;
  Bitboard bishop_checks_ = 0;
  Bitboard rook_checks_ = 0;
};

}  // namespace warpmate
