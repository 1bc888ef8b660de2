// What theory knows about endings that a small network and a short search get wrong.
#pragma once

#include "engine/exchange.hpp"
#include "engine/tuning.hpp"
#include "warpmate/engine/score.hpp"

namespace warpmate {

/// No position with more men is a known ending.
inline constexpr int kMostMenOfKnownEnding = 8;

namespace detail {

/// The squares of Black's king for which White's king and pawn win: by the side to move, the pawn's
/// rank (2 to 7) and file (a to d), and the square of White's king.
using KingAndPawnWins = Array<Bitboard, 2 * 6 * 4 * Square::kCount>;

constexpr KingAndPawnWins make_king_and_pawn_wins() {
  return {{
#include "engine/king_and_pawn_wins.inc"
  }};
}

WM_CONSTANT_TABLE(KingAndPawnWins, king_and_pawn_wins, make_king_and_pawn_wins())

}  // namespace detail

/// For a position of two kings and one pawn.
WM_HD bool does_pawn_win(const Position& position) {
  const Square square = first_square(position.pawns());
  const Color owner = position.piece_on(square).color();
  const int flip = (owner == Color::Black ? 56 : 0) | (square.file() > 3 ? 7 : 0);
  const Square pawn(square.index() ^ flip);
  const int row = (position.side_to_move() == owner ? 0 : 24) + 4 * (pawn.rank() - 1) + pawn.file();
  return contains(
      detail::king_and_pawn_wins()[row * Square::kCount + (position.king(owner).index() ^ flip)],
      Square(position.king(opponent(owner)).index() ^ flip));
}

WM_HD bool is_drawn_king_and_pawn(const Position& position) {
  return count_bits(position.occupied()) == 3 && position.pawns() != 0 && !does_pawn_win(position);
}

/// In king's moves.
WM_HD int distance(Square a, Square b) {
  return greater(magnitude(a.file() - b.file()), magnitude(a.rank() - b.rank()));
}

/// A position with few men, from the side that stands better.
class EndingSides {
 public:
  WM_HD EndingSides(const Position& position, Color leader)
      : position_(position),
        leader_(leader),
        own_(position.men(leader) & ~position.kings()),
        other_(position.men(opponent(leader)) & ~position.kings()),
        own_king_(position.king(leader)),
        other_king_(position.king(opponent(leader))) {}

  /// What the leader's advantage is really worth.
  [[nodiscard]] WM_HD Score worth_of(Score lead) const {
    if (other_ == 0 && can_force_mate()) return is_stalemate() ? kDraw : worth_against_bare_king();
    if (is_dead_draw()) return kDraw;
    return is_drawish() ? lead / tuning::kDrawishDivisor : lead;
  }

 private:
  /// In pawns, of the men that are no pawns.
  [[nodiscard]] WM_HD int force(Bitboard men) const {
    return material_value(PieceType::Knight) * count_bits(men & minors()) +
           material_value(PieceType::Rook) * count_bits(men & position_.rooks()) +
           material_value(PieceType::Queen) * count_bits(men & position_.queens());
  }
  [[nodiscard]] WM_HD Bitboard minors() const { return position_.knights() | position_.bishops(); }

  /// Against a bare king.
  [[nodiscard]] WM_HD bool can_force_mate() const {
    const Bitboard bishops = position_.bishops();
    if (own_ == position_.pawns())
      return !has_several(own_) && own_ != 0 && does_pawn_win(position_);
    return position_.straight_sliders() != 0 || (bishops != 0 && position_.knights() != 0) ||
           ((bishops & kLightSquares) != 0 && (bishops & ~kLightSquares) != 0);
  }

  /// Of the bare king. Quiescence does not look for it.
  [[nodiscard]] WM_HD bool is_stalemate() const {
    if (position_.side_to_move() == leader_) return false;
    const Bitboard blockers = position_.occupied() ^ bit(other_king_);
    WM_ROLLED for (Bitboard steps = king_attacks(other_king_); steps != 0;) {
      if ((position_.attackers_of(pop_square(steps), blockers) & blockers) == 0) return false;
    }
    return true;
  }

  /// It rises as a pawn advances, the kings close in and the bare one nears a corner.
  [[nodiscard]] WM_HD Score worth_against_bare_king() const {
    if (own_ == position_.pawns()) {
      const int ranks = magnitude(first_square(own_).rank() - back_rank(leader_));
      return tuning::kWonEnding + tuning::kMatingStep * ranks;
    }
    const int file = other_king_.file();
    const int rank = other_king_.rank();
    int cornered = (magnitude(2 * file - 7) + magnitude(2 * rank - 7)) / 2;
    // Bishop and knight mate only in a corner of the bishop's colour.
    if (position_.straight_sliders() == 0 && !has_several(position_.bishops())) {
      cornered =
          3 * magnitude((position_.bishops() & kLightSquares) != 0 ? file - rank : 7 - file - rank);
    }
    return tuning::kWonEnding + tuning::kWonEndingPerPawn * (force(own_) + count_bits(own_)) +
           tuning::kMatingStep * (cornered - distance(own_king_, other_king_));
  }

  /// No mate can be forced, though the search may still find one.
  [[nodiscard]] WM_HD bool is_dead_draw() const {
    if ((own_ & position_.pawns()) != 0) {
      return is_corner_held() || is_drawn_king_and_pawn(position_);
    }
    return force(own_) <= material_value(PieceType::Knight) ||
           ((own_ & ~minors()) == 0 && other_ == 0) ||
           ((own_ & ~position_.knights()) == 0 && (other_ & position_.pawns()) == 0 &&
            count_bits(own_) == 2);
  }

  /// Rook's pawns, with at most bishops that cannot drive the king from the queening square.
  [[nodiscard]] WM_HD bool is_corner_held() const {
    const Bitboard pawns = own_ & position_.pawns();
    const Square corner((pawns & file_squares(0)) != 0 ? 0 : 7, back_rank(opponent(leader_)));
    const Bitboard other_colour = contains(kLightSquares, corner) ? ~kLightSquares : kLightSquares;
    const Bitboard useless =
        (pawns & file_squares(corner.file())) | (position_.bishops() & other_colour);
    return (own_ & ~useless) == 0 && distance(other_king_, corner) <= 1;
  }

  /// Usually drawn: without pawns, a minor piece more is too little.
  [[nodiscard]] WM_HD bool is_drawish() const {
    if ((own_ & position_.pawns()) != 0) return false;
    if (own_ == position_.queens() && !has_several(own_)) {
      if (other_ == position_.pawns() && !has_several(other_)) return is_pawn_too_far_on();
      // A queen beats two minor pieces.
      if ((other_ & position_.rooks()) == 0) return false;
    }
    return force(own_) - force(other_) <= material_value(PieceType::Knight) ||
           ((own_ & ~position_.knights()) == 0 && count_bits(own_) == 2);
  }

  /// A rook's or bishop's pawn on its seventh rank holds a queen by stalemate, if her king is far.
  [[nodiscard]] WM_HD bool is_pawn_too_far_on() const {
    const Square pawn = first_square(other_);
    const Square goal = pawn.ahead(opponent(leader_));
    const Bitboard files = file_squares(0) | file_squares(2) | file_squares(5) | file_squares(7);
    return contains(kBackRanks & files & ~own_, goal) && distance(other_king_, goal) <= 1 &&
           distance(other_king_, pawn) == 1 && distance(own_king_, pawn) > 3;
  }

  const Position& position_;
  Color leader_;
  Bitboard own_, other_;  // without the kings
  Square own_king_, other_king_;
};

/// The network's score of a position, corrected where theory knows better.
WM_HD Score with_known_endings(const Position& position, Score score) {
  if (count_bits(position.occupied()) > kMostMenOfKnownEnding) [[likely]]
    return score;
  // A bare king never leads, whatever the network says.
  const bool mover_leads =
      has_several(position.ours()) && (score > 0 || !has_several(position.theirs()));
  const Color mover = position.side_to_move();
  const Score worth = EndingSides(position, mover_leads ? mover : opponent(mover))
                          .worth_of(greater(mover_leads ? score : -score, 0));
  return mover_leads ? worth : -worth;
}

}  // namespace warpmate
