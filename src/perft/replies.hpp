// Counts the legal replies to a move without listing them, and without a branch or a table. So the
// same code runs on a GPU thread and on each lane of a CPU's vector. A property test holds it to
// the move generator.
#pragma once

#include <cstdint>

#include "warpmate/chess/bitboard.hpp"

namespace warpmate {

/// What differs between a word and a vector of words. Sums of `count` go through `total`.
struct OneLane {
  using Bits = Bitboard;
  using Sum = int;
  static constexpr int kWidth = 1;

  WM_HD static Bits load(const std::uint32_t* words) { return *words; }
  /// Every square if the set has any.
  WM_HD static Bits if_any(Bits set) { return set != 0 ? kAllSquares : 0; }
  WM_HD static Sum count(Bits set) { return count_bits(set); }
  WM_HD static Bits total(Sum sum) { return static_cast<std::uint32_t>(sum); }
};

namespace compass {

// Steps, as differences of square numbers.
inline constexpr int kEast = 1, kNorthWest = 7, kNorth = 8, kNorthEast = 9;

/// The squares that a step, also a knight's, can arrive on without crossing the board's side.
WM_HD constexpr Bitboard arrivals(int step) {
  const int files = (step + 20) % 8 - 4;
  Bitboard crossed = 0;
  for (int i = 0; i < magnitude(files); ++i) crossed |= file_squares(files > 0 ? i : 7 - i);
  return ~crossed;
}

template <int Step, typename Bits>
WM_HD Bits shifted(Bits set) {
  if constexpr (Step > 0) {
    return set << Step;
  } else {
    return set >> -Step;
  }
}

template <int Step, typename Bits>
WM_HD Bits stepped(Bits set) {
  constexpr Bitboard kArrivals = arrivals(Step);
  return shifted<Step>(set) & kArrivals;
}

/// What all the sliders attack in one direction, by a Kogge-Stone fill.
template <int Step, typename Bits>
WM_HD Bits rays(Bits sliders, Bits empty) {
  if constexpr (Step == kEast) {
    // A subtraction's borrow runs east, up to a man or the h-file.
    const Bits stops = ~empty | sliders | file_squares(7);
    return stops ^ (stops - stepped<kEast>(sliders));
  }
  constexpr Bitboard kArrivals = arrivals(Step);
  Bits open = empty & kArrivals;
  sliders |= open & shifted<Step>(sliders);
  open &= shifted<Step>(open);
  sliders |= open & shifted<2 * Step>(sliders);
  open &= shifted<2 * Step>(open);
  sliders |= open & shifted<4 * Step>(sliders);
  return stepped<Step>(sliders);
}

template <typename Bits>
WM_HD Bits knight_leaps(Bits knights) {
  const Bits one = stepped<kEast>(knights) | stepped<-kEast>(knights);
  const Bits two = stepped<2 * kEast>(knights) | stepped<-2 * kEast>(knights);
  return one << 16 | one >> 16 | two << 8 | two >> 8;
}

/// The squares themselves, and all next to them.
template <typename Bits>
WM_HD Bits widened(Bits set) {
  set |= stepped<kEast>(set) | stepped<-kEast>(set);
  return set | set << 8 | set >> 8;
}

template <int Forward, typename Bits>
WM_HD Bits pawn_captures(Bits pawns) {
  return stepped<Forward - kEast>(pawns) | stepped<Forward + kEast>(pawns);
}

}  // namespace compass

/// A position before a move, turned so that the side that will reply plays up the board.
struct TurnedBoard {
  /// The squares of the first rank that one castling move asks about; all zero without the right.
  struct alignas(4) Castling {
    std::uint8_t rook, empty, safe;
  };

  Bitboard replier;
  Array<Bitboard, 3> planes;  // as Position has them
  Array<Castling, 2> castlings;

  [[nodiscard]] WM_HD Bitboard occupied() const { return planes[0] | planes[1] | planes[2]; }
  [[nodiscard]] WM_HD Bitboard mover() const { return occupied() ^ replier; }
  [[nodiscard]] WM_HD Bitboard pawns() const { return planes[0] & ~planes[1] & ~planes[2]; }
  [[nodiscard]] WM_HD Bitboard knights() const { return planes[0] & planes[1]; }
  [[nodiscard]] WM_HD Bitboard kings() const { return planes[0] & planes[2]; }
  [[nodiscard]] WM_HD Bitboard diagonal_sliders() const { return planes[1] & ~planes[0]; }
  [[nodiscard]] WM_HD Bitboard straight_sliders() const { return planes[2] & ~planes[0]; }
};

/// What a move does to a TurnedBoard, in the low 24 bits of a word.
struct BoardEdit {
  static constexpr int kTo = 6, kCleared = 12, kType = 18, kRook = 21, kBits = 24;
  /// The three bits at kRook stand for the squares from d8 on.
  static constexpr int kFirstRookSquare = 59;
};

template <typename Lanes>
class ReplyCounter {
 public:
  using Bits = typename Lanes::Bits;
  using Sum = typename Lanes::Sum;

  WM_HD ReplyCounter(const TurnedBoard& board, Bits edit) : castlings_(board.castlings) {
    const Bits one = Bits{} + 1;
    const Bits to = edit >> BoardEdit::kTo & 63;
    const Bits kept = ~(one << (edit & 63) | one << to | one << (edit >> BoardEdit::kCleared & 63));
    const auto plane = [&](int i) {
      return (board.planes[i] & kept) | (edit >> (BoardEdit::kType + i) & 1) << to;
    };
    ours_ = board.replier & kept;
    stepping_ = plane(0);
    diagonal_ = plane(1);
    straight_ = plane(2) | (edit >> BoardEdit::kRook & 7) << BoardEdit::kFirstRookSquare;
    empty_ = ~(stepping_ | diagonal_ | straight_);
    king_ = stepping_ & straight_ & ours_;
    targets_ = ~ours_;
  }

  struct Replies {
    Bits of_king;  // castling too
    Bits of_others;
  };

  /// All replies but en passant.
  WM_HD Bits count() {
    const Replies replies = count_apart();
    return replies.of_king + replies.of_others;
  }

  /// `of_others` at a third of the cost, where there is no check and no pin.
  WM_HD Bits count_mobility() const { return count_others(ours_, ours_, ours_, ours_, ours_); }

  WM_HD Replies count_apart() {
    using namespace compass;
    const Bits pawns = stepping_ & ~diagonal_ & ~straight_;
    const Bits knights = stepping_ & diagonal_;
    attacked_ = pawn_captures<-kNorth>(pawns & ~ours_) | knight_leaps(knights & ~ours_) |
                widened(stepping_ & straight_ & ~ours_);
    checkers_ = ((pawn_captures<kNorth>(king_) & pawns) | (knight_leaps(king_) & knights)) & ~ours_;
    const Bits on_rank = look_along<kEast>(straight_);
    const Bits on_file = look_along<kNorth>(straight_);
    const Bits rising = look_along<kNorthEast>(diagonal_);
    const Bits falling = look_along<kNorthWest>(diagonal_);
    const Bits shields = on_rank | on_file | rising | falling;
    const Bits evasions = checkers_ | (shields & empty_) | ~Lanes::if_any(checkers_);
    targets_ = evasions & ~ours_ & ~Lanes::if_any(checkers_ & (checkers_ - 1));

    const Bits free = ours_ & ~shields;
    const auto along = [&](Bits line) { return free | (line & ours_); };
    return {Lanes::total(Lanes::count(widened(king_) & ~ours_ & ~attacked_)) +
                may_castle(castlings_[0], free) + may_castle(castlings_[1], free),
            count_others(free, along(on_rank), along(on_file), along(rising), along(falling))};
  }

 private:
  /// From the men that may move anywhere, and those that may move along each line.
  [[nodiscard]] WM_HD Bits count_others(Bits free, Bits on_rank, Bits on_file, Bits rising,
                                        Bits falling) const {
    using namespace compass;
    const Bits pawns = stepping_ & ~diagonal_ & ~straight_;
    return Lanes::total(count_slides<kEast>(straight_ & on_rank) +
                        count_slides<kNorth>(straight_ & on_file) +
                        count_slides<kNorthEast>(diagonal_ & rising) +
                        count_slides<kNorthWest>(diagonal_ & falling) +
                        count_leaps<6, 10, 15, 17>(stepping_ & diagonal_ & free) +
                        count_pawn_moves(pawns & on_file, pawns & rising, pawns & falling));
  }

  /// Notes the attacks and checks both ways along a line. Returns the squares that the king and a
  /// slider see from either side: a pinned man, or the gap that a check crosses.
  template <int Step>
  WM_HD Bits look_along(Bits plane) {
    using namespace compass;
    const Bits sliders = plane & ~stepping_ & ~ours_;
    const Bits attacks = rays<Step>(sliders, empty_) | rays<-Step>(sliders, empty_);
    const Bits seen = rays<Step>(king_, empty_) | rays<-Step>(king_, empty_);
    const Bits checker = seen & sliders;
    // A slider attacks through the king.
    attacked_ |= attacks | (Lanes::if_any(checker) & (seen ^ checker));
    checkers_ |= checker;
    return seen & attacks;
  }

  /// Rays in one direction never overlap, so each square that they reach is one move.
  template <int Step>
  [[nodiscard]] WM_HD Sum count_slides(Bits men) const {
    const Bits sliders = men & ~stepping_;
    return Lanes::count(compass::rays<Step>(sliders, empty_) & targets_) +
           Lanes::count(compass::rays<-Step>(sliders, empty_) & targets_);
  }

  template <int... Steps>
  [[nodiscard]] WM_HD Sum count_leaps(Bits knights) const {
    return (... + (Lanes::count(compass::stepped<Steps>(knights) & targets_) +
                   Lanes::count(compass::stepped<-Steps>(knights) & targets_)));
  }

  [[nodiscard]] WM_HD Sum count_pawn_moves(Bits pushers, Bits to_right, Bits to_left) const {
    using namespace compass;
    const Bits step = pushers << 8 & empty_;
    const Bits leap = step << 8 & empty_ & rank_squares(3);
    const Bits pushes = (step | leap) & targets_;
    const Bits right = stepped<kNorthEast>(to_right) & ~empty_ & targets_;
    const Bits left = stepped<kNorthWest>(to_left) & ~empty_ & targets_;
    const Sum promotions =
        Lanes::count(pushes >> 56 | (right >> 48 & 0xFF00) | (left >> 40 & 0xFF0000));
    return Lanes::count(pushes) + Lanes::count(right) + Lanes::count(left) + promotions +
           promotions + promotions;
  }

  [[nodiscard]] WM_HD Bits may_castle(TurnedBoard::Castling castling, Bits free) const {
    const Bits obstacles =
        (~empty_ & Bitboard{castling.empty}) | (attacked_ & Bitboard{castling.safe});
    return Lanes::if_any(free & Bitboard{castling.rook}) & ~Lanes::if_any(obstacles) & 1;
  }

  Array<TurnedBoard::Castling, 2> castlings_;
  Bits ours_, stepping_, diagonal_, straight_, empty_, king_;
  Bits attacked_{}, checkers_{};
  Bits targets_{};  // where a man other than the king may go
};

}  // namespace warpmate
