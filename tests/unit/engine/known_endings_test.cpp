#include "engine/known_endings.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "chess/invariants.hpp"
#include "support/positions.hpp"

namespace warpmate::testing {
namespace {

template <typename Visit>
void for_each_king_and_pawn(Color owner, Visit visit) {
  for (int code = 0; code < 48 * 64 * 64 * 2; ++code) {
    const Square pawn(8 + (code >> 13));
    const Square own_king(code >> 7 & 63);
    const Square other_king(code >> 1 & 63);
    if (count_bits(bit(pawn) | bit(own_king) | bit(other_king)) < 3) continue;
    Position position{};
    position.put({owner, PieceType::Pawn}, pawn);
    position.put({owner, PieceType::King}, own_king);
    position.put({opponent(owner), PieceType::King}, other_king);
    position.set_side_to_move(static_cast<Color>(code & 1));
    if (is_consistent(position)) visit(position);
  }
}

/// A move after king and pawn against king.
bool is_won_after_move(const Position& position) {
  if (position.pawns() != 0) return does_pawn_win(position);
  if (position.straight_sliders() == 0) return false;
  const MoveList replies(position);
  if (replies.empty()) return is_in_check(position);
  return std::ranges::none_of(replies, [&](Move reply) { return position.is_capture(reply); });
}

// A table that agrees with its own moves holds every win. With the published numbers of wins, it
// holds nothing else.
TEST(KingAndPawn, IsSolvedExactly) {
  std::array<int, 2> wins{};
  int disagreements = 0;
  for_each_king_and_pawn(Color::Black, [&](const Position& position) {
    const MoveList moves(position);
    const auto keeps_win = [&](Move move) { return is_won_after_move(position.after(move)); };
    const bool is_owners_turn = position.side_to_move() == Color::Black;
    const bool is_won = is_owners_turn ? std::ranges::any_of(moves, keeps_win)
                                       : !moves.empty() && std::ranges::all_of(moves, keeps_win);
    disagreements += is_won != does_pawn_win(position) ? 1 : 0;
    wins[is_owners_turn ? 0 : 1] += is_won ? 1 : 0;
  });
  EXPECT_EQ(disagreements, 0);
  EXPECT_EQ(wins, (std::array{124'960, 97'604}));
}

/// With White to move, and three pawns ahead by the network.
Score worth(std::string_view men) {
  return with_known_endings(from_fen(std::string(men) + " w - -"), 300);
}

TEST(KnownEndings, AreDrawnWhereNoMateCanBeForced) {
  EXPECT_EQ(worth("8/8/3k4/8/8/2N1N3/8/4K3"), kDraw);
  EXPECT_EQ(worth("7k/8/6KP/8/8/3B4/8/8"), kDraw);
  EXPECT_EQ(worth("k7/8/P7/P1K5/8/8/8/8"), kDraw);
  EXPECT_EQ(worth("8/p7/3k4/8/8/4N3/8/4K3"), kDraw);
  EXPECT_EQ(worth("4k3/8/4P3/4K3/8/8/8/8"), kDraw);
}

TEST(KnownEndings, AreNearlyDrawnWithAMinorPieceMoreAndNoPawn) {
  for (const std::string_view men : {"8/8/3kb3/8/8/8/R7/4K3", "8/8/3kn3/8/8/8/R7/4K3",
                                     "8/1r6/3k4/8/8/8/R7/4KB2", "7K/8/8/8/3Q4/8/2p5/1k6"})
    EXPECT_LT(worth(men), 50) << men;
}

TEST(KnownEndings, LeaveWinsAlone) {
  for (const std::string_view men :
       {"7k/8/6KP/8/8/8/3B4/8", "8/8/1k4KP/8/8/3B4/8/8", "8/1r6/3k4/8/8/8/Q7/4K3",
        "8/1bb5/3k4/8/8/8/Q7/4K3", "7K/8/8/8/Q7/8/3p4/2k5"})
    EXPECT_EQ(worth(men), 300) << men;
}

TEST(KnownEndings, KnowWinsAgainstABareKingAndStalemate) {
  for (const std::string_view men :
       {"4k3/8/4K3/4P3/8/8/8/8", "4k3/8/8/8/8/8/8/R3K3", "4k3/8/8/8/8/8/8/1NB1K3"})
    EXPECT_GE(worth(men), tuning::kWonEnding) << men;
  EXPECT_EQ(with_known_endings(from_fen("7k/5Q2/6K1/8/8/8/8/8 b - -"), -2000), kDraw);
}

}  // namespace
}  // namespace warpmate::testing
