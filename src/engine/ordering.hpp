// The order in which the search tries moves.
#pragma once

#include <cstdint>

#include "engine/exchange.hpp"
#include "engine/tuning.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {

/// Kinds of move, from the last tried to the first.
enum class Band : std::uint32_t {
  LosingQuiet,
  Sacrifice,  // a capture or check that loses material, or an underpromotion
  Quiet,
  Check,
  Killer,
  CheckingKiller,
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
  WM_HD constexpr RankedMove(Band band, int merit, Move move, bool is_at_risk = false)
      : word_((static_cast<std::uint32_t>(band) << 29) + ((merit + kMaxMerit + 1) << 16) +
              2 * move.bits() + (is_at_risk ? 1 : 0)) {}

  /// Below every move of the band, and above all moves of lower bands and the word 0.
  WM_HD static constexpr RankedMove floor_of(Band band) {
    return RankedMove(band == Band::Unstarted ? ~0U : static_cast<std::uint32_t>(band) << 29 | 1);
  }

  [[nodiscard]] WM_HD constexpr Band band() const { return static_cast<Band>(word_ >> 29); }
  [[nodiscard]] WM_HD constexpr int merit() const {
    return static_cast<int>(word_ >> 16 & 0x1FFF) - kMaxMerit - 1;
  }
  [[nodiscard]] WM_HD constexpr Move move() const { return Move::from_bits(word_ >> 1 & 0x7FFF); }
  [[nodiscard]] WM_HD constexpr bool is_same_move(RankedMove other) const {
    return ((word_ ^ other.word_) & 0xFFFE) == 0;
  }
  [[nodiscard]] WM_HD constexpr bool is_null() const { return is_same_move(RankedMove(0)); }
  /// Its band holds only if it does not lose the exchange, which is tested when its turn comes.
  [[nodiscard]] WM_HD constexpr bool is_at_risk() const { return (word_ & 1) != 0; }
  [[nodiscard]] WM_HD constexpr std::uint32_t word() const { return word_; }

 private:
  std::uint32_t word_;
};

/// Calls `visit(word, place)` for each move from `begin` to `end`, each on one lane and always the
/// same one. Spare lanes may be called with the word 0.
template <Team T, typename Moves, typename Visit>
WM_HD void for_each_word(const T& team, Moves* moves, int begin, int end, Visit visit) {
  if constexpr (T::kWidth == 1) {
    for (int i = begin; i < end; ++i) visit(moves[i].word(), moves + i);
  } else {
    // Two words a lane are nearly always the whole list, and need no branch.
    const auto visit_two = [&](int first) {
      const int index = opaque(first + team.lane());
      Moves* const own = moves + index;
      visit(index < end ? own[0].word() : 0, own);
      visit(index + T::kWidth < end ? own[T::kWidth].word() : 0, own + T::kWidth);
    };
    visit_two(begin);
    if (begin + 2 * T::kWidth < end) [[unlikely]] {
      WM_ROLLED for (int first = begin + 2 * T::kWidth; first < end; first += 2 * T::kWidth) {
        visit_two(first);
      }
    }
  }
}

/// The best move from `begin` to `end` that ranks below `last`; its move is null if there is none.
template <Team T>
WM_HD RankedMove next_below(const T& team, const RankedMove* moves, int begin, int end,
                            RankedMove last) {
  // Subtraction wraps the words below `last` to the top of the range, and keeps their order.
  std::uint32_t best = 0 - last.word();
  for_each_word(team, moves, begin, end, [&](std::uint32_t word, const RankedMove* /*place*/) {
    best = greater(best, word - last.word());
  });
  return RankedMove(team.max(best) + last.word());
}

template <Team T>
WM_HD RankedMove next_below(const T& team, const RankedMove* moves, int count, RankedMove last) {
  return next_below(team, moves, 0, count, last);
}

template <Team T>
WM_HD void replace_move(const T& team, RankedMove* moves, int begin, int end, RankedMove old_move,
                        RankedMove new_move) {
  for_each_word(team, moves, begin, end, [&](std::uint32_t word, RankedMove* place) {
    if (word == old_move.word()) *place = new_move;
  });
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

/// The value of the man that a move of this type of man leaves on its square.
WM_HD int stake_of(PieceType mover, Move move) {
  return material_value(move.is_promotion() ? move.promoted_to() : mover);
}

/// The squares from which each type of the mover's men would check.
class CheckingSquares {
 public:
  CheckingSquares() = default;
  WM_HD explicit CheckingSquares(const Position& position) {
    const Color them = opponent(position.side_to_move());
    const Square king = position.king(them);
    pawn_ = pawn_attacks(bit(king), them);
    knight_ = knight_attacks(king);
    bishop_ = bishop_attacks(king, position.occupied());
    rook_ = rook_attacks(king, position.occupied());
  }

  [[nodiscard]] WM_HD bool include(PieceType type, Square to) const {
    Bitboard checks = 0;
    if (type == PieceType::Pawn) checks = pawn_;
    if (type == PieceType::Knight) checks = knight_;
    if (type == PieceType::Bishop || type == PieceType::Queen) checks = bishop_;
    if (type == PieceType::Rook || type == PieceType::Queen) checks |= rook_;
    return contains(checks, to);
  }

 private:
  Bitboard pawn_ = 0, knight_ = 0, bishop_ = 0, rook_ = 0;
};

/// The rules of the order, for any way of finding the facts about a move.
struct MoveOrder {
  const History& history;
  RankedMove hash_move;  // in its own band
  Move killer;

  /// `may_be_retaken` may be true whenever that is not known.
  [[nodiscard]] WM_HD RankedMove noisy(Move move, int gain, int stake, bool may_be_retaken) const {
    const bool is_poor = move.is_promotion() && move.promoted_to() != PieceType::Queen;
    return unless_hash_move({is_poor ? Band::Sacrifice : Band::GoodNoisy, 16 * gain - stake, move,
                             may_be_retaken && gain < stake && !is_poor});
  }

  /// `attacked` is what the opponent attacks.
  [[nodiscard]] WM_HD RankedMove quiet(Move move, Piece piece, Bitboard attacked,
                                       bool checks) const {
    int merit = history.merit(piece, move.to());
    if (contains(attacked, move.from())) {
      merit += tuning::kEscapeBonusPerPawn * material_value(piece.type());
    }
    const Band band = move == killer ? checks ? Band::CheckingKiller : Band::Killer
                      : checks       ? Band::Check
                                     : Band::Quiet;
    return unless_hash_move(
        {band, merit, move, piece.type() != PieceType::King && contains(attacked, move.to())});
  }

  [[nodiscard]] WM_HD RankedMove unless_hash_move(RankedMove ranked) const {
    return ranked.is_same_move(hash_move) ? hash_move : ranked;
  }

  static_assert(tuning::kHistoryLimit + 15 * tuning::kEscapeBonusPerPawn <= RankedMove::kMaxMerit);
};

/// The rank of a move that was at risk, and does lose the exchange.
WM_HD RankedMove demoted(RankedMove ranked) {
  const bool is_plain = ranked.band() == Band::Quiet || ranked.band() == Band::Killer;
  return {is_plain ? Band::LosingQuiet : Band::Sacrifice, ranked.merit(), ranked.move()};
}

WM_HD bool loses_exchange(const Position& position, Move move) {
  return loses_exchange(position, move, material_gain(position, move),
                        stake_of(position.type_on(move.from()), move));
}

/// Ranks the moves of one position.
class MoveRanker {
 public:
  /// `attacked` is what the opponent attacks; it matters only for quiet moves.
  WM_HD MoveRanker(const Position& position, MoveKinds kinds, Bitboard attacked,
                   const History& history, Move hash_move, Move killer)
      : position_(position),
        order_{history, {Band::HashMove, 0, hash_move}, killer},
        attacked_(attacked) {
    if (includes(kinds, MoveKinds::Quiet)) checks_ = CheckingSquares(position);
  }

  /// As if it lost no exchange.
  [[nodiscard]] WM_HD RankedMove rank_untested(Move move) const {
    const PieceType type = position_.type_on(move.from());
    if (const int gain = material_gain(position_, move); gain > 0) {
      return order_.noisy(move, gain, stake_of(type, move), type != PieceType::King);
    }
    return order_.quiet(move, Piece(position_.side_to_move(), type), attacked_,
                        checks_.include(type, move.to()));
  }

  [[nodiscard]] WM_HD RankedMove rank(Move move) const {
    const RankedMove ranked = rank_untested(move);
    if (ranked.is_at_risk() && loses_exchange(position_, move)) return demoted(ranked);
    return {ranked.band(), ranked.merit(), move};
  }

 private:
  const Position& position_;
  MoveOrder order_;
  Bitboard attacked_;
  CheckingSquares checks_;
};

}  // namespace warpmate
