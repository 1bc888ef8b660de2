// Legal moves, found by masks rather than by trying them. This is the only move generator: replay,
// perft and the search on every device all use it. Only perft's last ply is counted without it.
#pragma once

#include "warpmate/base/team.hpp"
#include "warpmate/chess/position.hpp"

namespace warpmate {

/// A bound for any board, reachable or not. With n men, at most 16 can come to each of the other
/// 64 - n squares (8 lines and 8 knight's leaps), and none has more than 27 moves: that allows 648,
/// and promotions add at most 66.
inline constexpr int kMaxMoves = 720;

/// What bears on the king of the side to move.
struct KingSafety {
  Square king;
  Bitboard checkers;
  Bitboard pinned;
};

WM_HD KingSafety king_safety(const Position& position) {
  const Bitboard ours = position.ours();
  const Bitboard theirs = position.theirs();
  const Square king = first_square(position.kings() & ours);
  Bitboard checkers =
      theirs & ((knight_attacks(king) & position.knights()) |
                (pawn_attacks(bit(king), position.side_to_move()) & position.pawns()));
  Bitboard pinned = 0;
  Bitboard aimed = theirs & ((diagonals_through(king) & position.diagonal_sliders()) |
                             (straights_through(king) & position.straight_sliders()));
  while (aimed != 0) {
    const Square slider = pop_square(aimed);
    const Bitboard shield = between(king, slider) & position.occupied();
    if (shield == 0) checkers |= bit(slider);
    if (!has_several(shield)) pinned |= shield & ours;
  }
  return {king, checkers, pinned};
}

WM_HD bool is_in_check(const Position& position) { return king_safety(position).checkers != 0; }

/// Calls `visit(type, square)` for each man in `men`. A wide team gives each lane a man, and calls
/// the spare lanes with type None so that `visit` may use the team. One thread goes type by type
/// instead, which lets the compiler drop the branches on type.
template <Team T, typename Visit>
WM_HD void for_each_man(const T& team, const Position& position, Bitboard men, Visit visit) {
  if constexpr (T::kWidth == 1) {
    const auto visit_all = [&](PieceType type) {
      for (Bitboard rest = men & position.men(type); rest != 0;) visit(type, pop_square(rest));
    };
    visit_all(PieceType::Pawn);
    visit_all(PieceType::Knight);
    visit_all(PieceType::Bishop);
    visit_all(PieceType::Rook);
    visit_all(PieceType::Queen);
    visit_all(PieceType::King);
  } else {
    const int count = count_bits(men);
    WM_ROLLED for (int first = 0; first < count; first += T::kWidth) {
      const int n = first + team.lane();
      const Square square = nth_square(men, n);
      visit(n < count ? position.type_on(square) : PieceType::None, square);
    }
  }
}

/// The squares that the opponent attacks, including those behind the mover's king.
template <Team T>
WM_HD Bitboard attacked_squares(const T& team, const Position& position) {
  const Color them = opponent(position.side_to_move());
  const Bitboard theirs = position.theirs();
  const Bitboard blockers = position.occupied() ^ (position.kings() & ~theirs);
  Bitboard attacked = pawn_attacks(theirs & position.pawns(), them);
  for_each_man(team, position, theirs & ~position.pawns(), [&](PieceType type, Square from) {
    attacked |= attacks_of(Piece(them, type), from, blockers);
  });
  return team.unite(attacked);
}

/// What a castling move asks of the squares.
struct CastlingPath {
  WM_HD explicit CastlingPath(Move move)
      : safe(stretch(move.from(), move.castled_king())),
        empty((safe | stretch(move.to(), move.castled_rook())) & ~bit(move.from()) &
              ~bit(move.to())) {}

  Bitboard safe;
  Bitboard empty;

 private:
  /// Two squares of one rank, and those between.
  WM_HD static Bitboard stretch(Square a, Square b) {
    return ((bit(a) - 1) ^ (bit(b) - 1)) | bit(a) | bit(b);
  }
};

/// For a rook that has the right. In Chess960 it may be all that shields the king from the side.
WM_HD bool may_castle(const Position& position, Move move, Bitboard attacked, bool rook_is_pinned) {
  const CastlingPath path(move);
  return (path.empty & position.occupied()) == 0 && (path.safe & attacked) == 0 && !rook_is_pinned;
}

/// Noisy moves are captures and promotions; quiet moves are the rest.
enum class MoveKinds : std::uint32_t { Noisy = 1, Quiet = 2, All = 3 };

WM_HD constexpr bool includes(MoveKinds kinds, MoveKinds kind) {
  return (static_cast<std::uint32_t>(kinds) & static_cast<std::uint32_t>(kind)) != 0;
}

/// Lists the legal moves of some kinds in one position.
template <Team T>
class MoveGenerator {
 public:
  WM_HD MoveGenerator(const T& team, const Position& position, MoveKinds kinds)
      : team_(team), position_(position), safety_(king_safety(position)), kinds_(kinds) {
    const Bitboard empty = ~position.occupied();
    const bool noisy = includes(kinds, MoveKinds::Noisy);
    const bool quiet = includes(kinds, MoveKinds::Quiet);
    wanted_ = (noisy ? position.theirs() : 0) | (quiet ? empty : 0);
    wanted_pushes_ = empty & ((noisy ? kBackRanks : 0) | (quiet ? ~kBackRanks : 0));
    if (quiet || (king_attacks(safety_.king) & wanted_) != 0) {
      attacked_ = attacked_squares(team, position);
    }
    if (safety_.checkers != 0) {
      evasions_ = has_several(safety_.checkers)
                      ? 0
                      : safety_.checkers | between(safety_.king, first_square(safety_.checkers));
    }
  }

  /// What the opponent attacks; known only when quiet moves are wanted.
  [[nodiscard]] WM_HD Bitboard attacked() const { return attacked_; }

  /// Calls `store(index, move)` on one lane for each move of the men in `movers`, with indices
  /// from 0, and returns their number. The order depends on the team's width.
  template <typename Store>
  WM_HD int generate(Store store, Bitboard movers = kAllSquares) const {
    int count = 0;
    for_each_mover(movers, [&](PieceType type, Square from, Bitboard targets) {
      const bool promotes = type == PieceType::Pawn && (targets & kBackRanks) != 0;
      const int own = count_bits(targets) * (promotes ? 4 : 1);
      int index = count + team_.sum_below(own);
      count += team_.sum(own);
      while (targets != 0) {
        const Square to = pop_square(targets);
        store(index++, promotes ? Move::promotion(from, to, PieceType::Queen) : Move(from, to));
        if (promotes) {
          store(index++, Move::promotion(from, to, PieceType::Knight));
          store(index++, Move::promotion(from, to, PieceType::Rook));
          store(index++, Move::promotion(from, to, PieceType::Bishop));
        }
      }
    });
    for_each_special_move(movers, [&](Move move) {
      if (team_.lane() == 0) store(count, move);
      ++count;
    });
    return count;
  }

  /// Calls `visit(type, from, targets)` as `for_each_man` does. It leaves out the special moves.
  template <typename Visit>
  WM_HD void for_each_mover(Bitboard movers, Visit visit) const {
    for_each_man(
        team_, position_, movers & position_.ours() & ~idle_pawns(),
        [&](PieceType type, Square from) { visit(type, from, legal_targets(type, from)); });
  }

  /// En passant and castling.
  template <typename Visit>
  WM_HD void for_each_special_move(Bitboard movers, Visit visit) const {
    if (includes(kinds_, MoveKinds::Noisy) && position_.has_en_passant()) {
      const Square target = position_.en_passant_square();
      for (Bitboard pawns = position_.legal_en_passant(target) & movers; pawns != 0;) {
        visit(Move::en_passant(pop_square(pawns), target));
      }
    }
    if (includes(kinds_, MoveKinds::Quiet) && contains(movers, safety_.king)) {
      for (Bitboard rooks = position_.castling_rooks() & position_.ours(); rooks != 0;) {
        const Move move = Move::castling(safety_.king, pop_square(rooks));
        if (may_castle(position_, move, attacked_, contains(safety_.pinned, move.to())))
          visit(move);
      }
    }
  }

 private:
  /// Pawns with no wanted square in front of them; most of them, when only captures are wanted.
  [[nodiscard]] WM_HD Bitboard idle_pawns() const {
    const Color them = opponent(position_.side_to_move());
    return position_.pawns() &
           ~advanced(wanted_pushes_ | beside(wanted_ & position_.occupied()), them);
  }

  /// Where one man may go, leaving out castling and en passant.
  [[nodiscard]] WM_HD Bitboard legal_targets(PieceType type, Square from) const {
    const Color us = position_.side_to_move();
    const Bitboard occupied = position_.occupied();
    Bitboard targets = attacks_of(Piece(us, type), from, occupied) & wanted_;
    if (type == PieceType::Pawn) {
      const Bitboard step = advanced(bit(from), us) & ~occupied;
      const Bitboard leap = advanced(step, us) & rank_squares(3 + index_of(us));
      targets = (targets & occupied) | ((step | leap) & wanted_pushes_);
    }
    targets &= type == PieceType::King ? ~attacked_ : evasions_;
    if (contains(safety_.pinned, from)) targets &= line_through(safety_.king, from);
    return targets;
  }

  T team_;
  const Position& position_;
  KingSafety safety_;
  MoveKinds kinds_;
  Bitboard wanted_ = 0;
  Bitboard wanted_pushes_ = 0;
  Bitboard attacked_ = 0;
  Bitboard evasions_ = kAllSquares;  // where a man other than the king may go
};

class MoveList {
 public:
  /// The legal moves of the men in `movers`.
  WM_HD explicit MoveList(const Position& position, Bitboard movers = kAllSquares) {
    size_ = MoveGenerator(Solo{}, position, MoveKinds::All)
                .generate([this](int index, Move move) { moves_[index] = move; }, movers);
  }

  [[nodiscard]] WM_HD int size() const { return size_; }
  [[nodiscard]] WM_HD bool empty() const { return size_ == 0; }
  [[nodiscard]] WM_HD Move operator[](int index) const { return moves_[index]; }
  [[nodiscard]] WM_HD const Move* begin() const { return moves_.data(); }
  [[nodiscard]] WM_HD const Move* end() const { return moves_.data() + size_; }
  [[nodiscard]] WM_HD bool contains(Move wanted) const {
    int index = 0;
    while (index < size_ && moves_[index] != wanted) ++index;
    return index < size_;
  }

 private:
  Array<Move, kMaxMoves> moves_;
  int size_;
};

/// The king can nearly always move, and seeing that is quicker than listing moves.
WM_HD bool has_legal_move(const Position& position) {
  const Square king = position.king(position.side_to_move());
  for (Bitboard steps = king_attacks(king) & ~position.ours(); steps != 0;) {
    if ((position.attackers_of(pop_square(steps), position.occupied() ^ bit(king)) &
         position.theirs()) == 0)
      return true;
  }
  return !MoveList(position).empty();
}

/// Two pawns can nearly always advance, and seeing that is quicker than listing moves.
WM_HD bool has_several_legal_moves(const Position& position) {
  const KingSafety safety = king_safety(position);
  const Bitboard pawns = position.pawns() & position.ours() & ~safety.pinned;
  const Bitboard steps = advanced(pawns, position.side_to_move()) & ~position.occupied();
  return (safety.checkers == 0 && has_several(steps)) || MoveList(position).size() > 1;
}

}  // namespace warpmate
