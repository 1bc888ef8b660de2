// The search's questions about a position, answered with one man in each lane of a warp. It is a
// faster special case of CoreBoard, to which a property test holds it.
#pragma once

#include <cstdint>

#include "engine/board.hpp"
#include "kernels/geometry.cuh"
#include "kernels/warp.cuh"

namespace warpmate::gpu {

/// For positions of at most 32 men.
class WarpBoard {
 public:
  static constexpr bool kSaves = true;

  __device__ explicit WarpBoard(const Warp& /*team*/) {}

  /// Lanes 0 and 1 take White's and Black's kings.
  __device__ void set(const Position& position) {
    const Bitboard others = position.occupied() ^ position.kings();
    const int count = count_bits(others);
    const int n = Warp::lane() - 2;
    const Square square =
        n < 0 ? position.king(static_cast<Color>(Warp::lane())) : nth_square(others, n);
    man_ = n < count ? Placement(position.piece_on(square), square) : Placement::none();
  }

  __device__ void apply(const BoardChange& change) {
    const int was = man_.index();
    if (was == change.removed.index()) man_ = change.restored;
    if (was == change.lifted.index()) man_ = change.dropped;
  }

  __device__ void save(SavedBoard& place) const { place[Warp::lane()] = man_.index(); }
  __device__ void restore(const SavedBoard& place) {
    man_ = Placement::from_index(place[Warp::lane()]);
  }

  [[nodiscard]] __device__ bool is_in_check(const Position& position) const {
    const Color us = position.side_to_move();
    return Warp::any(Aim(man_, king(us)).attacks(position.occupied()) & !is_of(us));
  }

  /// For a move that is at risk, which en passant and castling never are.
  [[nodiscard]] __device__ bool loses_exchange(const Position& position, Move move) const {
    const Placement man = Placement::from_index(opaque(man_.index()));
    const Square square = man.square();
    const int value = material_value(man.piece().type());
    const Aim aim(man, move.to());
    // A promotion adds as much to the gain as to the stake.
    int margin = Warp::sum(square == move.to() ? value : square == move.from() ? -value : 0);
    // The cheapest man on the lowest square has the greatest word.
    const std::uint32_t word =
        aim.is_aimed && square != move.from() ? ~(value * Square::kCount + square.index()) : 0;
    const bool is_ours = man.piece().color() == position.side_to_move();
    std::uint32_t next_word = is_ours ? 0 : word;
    std::uint32_t waiting_word = word - next_word;
    Bitboard blockers = position.occupied() ^ bit(move.from());
    int captures = 0;
    while (margin < 0) {
      const std::uint32_t cheapest = Warp::max((aim.between & blockers) == 0 ? next_word : 0);
      if (cheapest == 0) break;
      margin = -margin - 1 - static_cast<int>(~cheapest / Square::kCount);
      blockers ^= bit(Square(static_cast<int>(~cheapest % Square::kCount)));
      const std::uint32_t unused_word = next_word == cheapest ? 0 : next_word;
      next_word = waiting_word;
      waiting_word = unused_word;
      ++captures;
    }
    return captures % 2 != 0;
  }

  __device__ int list_moves(const Position& position, MoveKinds kinds, const MoveOrder& order,
                            MoveStack& moves, int begin) {
    // Or nvcc would find every man's targets before the caller knows that it needs a list.
    man_ = Placement::from_index(opaque(man_.index()));
    List list{moves, begin};
    const Prospects prospects = prospects_in(position);
    Warp::sync();
    if (includes(kinds, MoveKinds::Noisy)) add_noisy_moves(position, prospects, order, list);
    if (includes(kinds, MoveKinds::Quiet)) add_quiet_moves(position, prospects, order, list);
    Warp::sync();
    return list.end;
  }

 private:
  struct List {
    MoveStack& moves;
    int end;

    /// Adds the word of each lane in `lanes`.
    __device__ void add(std::uint32_t lanes, bool has_word, RankedMove word) {
      const int index = opaque(end + count_bits(lanes & Warp::lanes_below()));
      if (has_word && index < kMoveStackSize) moves[index] = word;
      end += count_bits(lanes);
    }
  };

  struct Prospects {
    Bitboard targets;    // where this lane's man may go, but for castling and en passant
    Bitboard attacked;   // by the opponent
    bool is_restricted;  // by a pin or a check
    bool sees_king;      // nothing stands between it and the mover's king
  };

  [[nodiscard]] __device__ bool is_of(Color color) const { return man_.piece().color() == color; }
  [[nodiscard]] __device__ bool is(PieceType type) const { return man_.piece().type() == type; }
  [[nodiscard]] __device__ Square square_in_lane(int lane) const {
    return Placement::from_index(Warp::from_lane(lane, man_.index())).square();
  }
  [[nodiscard]] __device__ Square king(Color color) const {
    return square_in_lane(index_of(color));
  }

  [[nodiscard]] __device__ Prospects prospects_in(const Position& position) const {
    const Color us = position.side_to_move();
    const Square square = man_.square();
    const Square our_king = king(us);
    const Bitboard occupied = position.occupied();
    const bool is_ours = is_of(us);
    const Aim aim(man_, our_king);

    // Every man moves as a queen does, as far as its reach allows; a knight leaps.
    const Bitboard blockers = is_ours ? occupied : occupied ^ bit(our_king);
    const Bitboard open = bishop_attacks(square, blockers) | rook_attacks(square, blockers);
    const Bitboard reached =
        geometry().reach[1 + man_.index()] & (is(PieceType::Knight) ? kAllSquares : open);
    const Bitboard ahead = is(PieceType::Pawn) ? file_squares(square.file()) : 0;
    const Bitboard attacked = Warp::unite(is_ours ? 0 : reached & ~ahead);

    // A checker restricts every man to its line, and a pinner the one man on it.
    const Bitboard shield = aim.between & occupied;
    Bitboard allowed = kAllSquares;
    for (std::uint32_t lanes = Warp::ballot(aim.is_aimed & !is_ours & !has_several(shield));
         lanes != 0;) {
      const int lane = highest_bit(lanes);
      lanes ^= 1U << lane;
      const Square attacker = square_in_lane(lane);
      const Bitboard line = Aim({man_.piece(), attacker}, our_king).between;
      if ((line & occupied & ~bit(square)) == 0) allowed &= line | bit(attacker);
    }

    Bitboard targets = reached & (is(PieceType::King) ? ~attacked : allowed) & ~position.ours();
    if (is(PieceType::Pawn)) targets &= ahead ^ occupied;
    return {is_ours ? targets : 0, attacked, allowed != kAllSquares, shield == 0};
  }

  __device__ void add_noisy_moves(const Position& position, const Prospects& prospects,
                                  const MoveOrder& order, List& list) const {
    const Square from = man_.square();
    const PieceType type = man_.piece().type();
    const bool promotes = is(PieceType::Pawn) && (prospects.targets & kBackRanks) != 0;
    // Leaving an attacked square may open a line to the target.
    const Bitboard unsafe = contains(prospects.attacked, from) ? kAllSquares : prospects.attacked;

    Bitboard captures = promotes ? 0 : prospects.targets & position.occupied();
    while (const std::uint32_t lanes = Warp::ballot(captures != 0)) {
      const bool has_move = captures != 0;
      const Square to = pop_any_square(captures);
      list.add(lanes, has_move,
               order.noisy({from, to}, material_value(position.type_on(to)), material_value(type),
                           contains(unsafe, to)));
    }
    if (Warp::any(promotes | position.has_en_passant())) [[unlikely]] {
      add_pawn_specials(position, promotes ? prospects.targets : 0, order, list);
    }
  }

  /// Promotions and en passant.
  __device__ void add_pawn_specials(const Position& position, Bitboard promotions,
                                    const MoveOrder& order, List& list) const {
    const Square from = man_.square();
    const auto add = [&](std::uint32_t lanes, Move move) {
      list.add(
          lanes, (lanes >> Warp::lane() & 1) != 0,
          order.noisy(move, material_gain(position, move), stake_of(PieceType::Pawn, move), true));
    };
    while (const std::uint32_t lanes = Warp::ballot(promotions != 0)) {
      const Square to = pop_any_square(promotions);
      add(lanes, Move::promotion(from, to, PieceType::Queen));
      add(lanes, Move::promotion(from, to, PieceType::Knight));
      add(lanes, Move::promotion(from, to, PieceType::Rook));
      add(lanes, Move::promotion(from, to, PieceType::Bishop));
    }
    if (!position.has_en_passant()) return;
    const Square target = position.en_passant_square();
    add(Warp::ballot(man_.exists() && contains(position.legal_en_passant(target), from)),
        Move::en_passant(from, target));
  }

  /// Each man writes its own moves, and then each move is ranked in a lane of its own.
  __device__ void add_quiet_moves(const Position& position, const Prospects& prospects,
                                  const MoveOrder& order, List& list) const {
    const Color us = position.side_to_move();
    const Square from = man_.square();
    const auto unranked = [](Piece piece, Move move) {
      return RankedMove(piece.index() << 16 | move.bits());
    };
    const int first = list.end;
    const Bitboard targets = prospects.targets & ~position.occupied() &
                             (is(PieceType::Pawn) ? ~kBackRanks : kAllSquares);
    const int own = count_bits(targets);
    int next = first + Warp::sum_below(own);
    list.end += Warp::sum(own);
    if (list.end > kMoveStackSize) return;
    for_each_square(targets, [&](Square to) {
      list.moves[next] = unranked(man_.piece(), {from, to});
      next = opaque(next + 1);
    });

    if (const Bitboard rooks = position.castling_rooks() & position.ours(); rooks != 0) {
      const Move move = Move::castling(king(us), from);
      const bool castles = man_.exists() && contains(rooks, from) && prospects.sees_king &&
                           may_castle(position, move, prospects.attacked, prospects.is_restricted);
      list.add(Warp::ballot(castles), castles, unranked({us, PieceType::King}, move));
      if (list.end > kMoveStackSize) return;
    }

    const Square their_king = king(opponent(us));
    Warp::sync();
    spread(Warp{}, list.end - first, [&](int i) {
      RankedMove& slot = list.moves[opaque(first + i)];
      const Move move = Move::from_bits(slot.word());
      const Placement arrived = Placement::from_index(
          static_cast<int>(slot.word() >> 16) * Square::kCount + move.to().index());
      const bool checks = Aim(arrived, their_king).attacks(position.occupied()) &
                          (arrived.piece().type() != PieceType::King);
      slot = order.quiet(move, arrived.piece(), prospects.attacked, checks);
    });
  }

  /// Some square of the board if the set is empty.
  __device__ static Square pop_any_square(Bitboard& set) {
    const auto high = static_cast<std::uint32_t>(set >> 32);
    const int index = highest_bit((high != 0 ? high : static_cast<std::uint32_t>(set)) | 1) & 31;
    const Square square(high != 0 ? index + 32 : index);
    set &= ~opaque_bits(bit(square));
    return square;
  }

  /// By halves, which are a lane's own words.
  template <typename Visit>
  __device__ static void for_each_square(Bitboard set, Visit visit) {
    for (int first = 0; first < Square::kCount; first += 32) {
      WM_ROLLED for (auto half = static_cast<std::uint32_t>(set >> first); half != 0;) {
        const int index = highest_bit(half);
        half ^= 1U << index;
        visit(Square(first + index));
      }
    }
  }

  Placement man_;  // none in a spare lane
};

}  // namespace warpmate::gpu
