#include <gtest/gtest.h>

#include <set>

#include "engine/exchange.hpp"
#include "engine/perft.hpp"
#include "support/positions.hpp"
#include "warpmate/chess/endings.hpp"

namespace warpmate::testing {
namespace {

Ending ending_after(std::string_view fen, const std::string& moves = "") {
  const PlayedGame game = game_of(fen, moves);
  std::vector<Key> keys;
  keys.reserve(game.positions.size());
  for (const Position& position : game.positions) keys.push_back(position.key());
  return ending_of(game.positions.back(), keys.data(), static_cast<int>(game.moves.size()));
}

TEST(Rules, PerftMatchesThePublishedCounts) {
  const auto count = [](std::string_view fen, int depth) { return perft(from_fen(fen), depth); };
  EXPECT_EQ(count(kStartFen, 0), 1U);
  EXPECT_EQ(count(kStartFen, 5), 4'865'609U);
  EXPECT_EQ(count("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4),
            4'085'603U);
  EXPECT_EQ(count("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6), 11'030'083U);
  EXPECT_EQ(count("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 5), 15'833'292U);
  EXPECT_EQ(count("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4), 2'103'487U);
  EXPECT_EQ(count("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf -", 5), 8'146'062U);
  EXPECT_EQ(count("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -", 1), 218U);
}

TEST(Rules, ACastlingRookThatShieldsItsKingMayNotLeave) {
  const MoveList moves(from_fen("4k3/8/8/8/8/8/8/qRK4R w HB -"));
  EXPECT_FALSE(moves.contains(Move::castling(Square(2, 0), Square(1, 0))));
  EXPECT_TRUE(moves.contains(Move::castling(Square(2, 0), Square(7, 0))));
}

TEST(Rules, IncrementalKeysEqualFreshOnes) {
  for (const PlayedGame& game : random_games(150, 120)) {
    for (const Position& position : game.positions) {
      ASSERT_EQ(from_fen(to_fen(position)).key(), position.key()) << to_fen(position);
    }
  }
}

TEST(Rules, NoisyAndQuietMovesPartTheLegalOnes) {
  for (const PlayedGame& game : random_games(60, 80)) {
    for (const Position& position : game.positions) {
      std::multiset<std::uint32_t> parts;
      for (const MoveKinds kinds : {MoveKinds::Noisy, MoveKinds::Quiet}) {
        MoveGenerator(Solo{}, position, kinds).generate([&](int /*index*/, Move move) {
          EXPECT_EQ(position.is_capture(move) || move.is_promotion(), kinds == MoveKinds::Noisy);
          parts.insert(move.bits());
        });
      }
      std::multiset<std::uint32_t> whole;
      for (const Move move : MoveList(position)) whole.insert(move.bits());
      ASSERT_EQ(parts, whole) << to_fen(position);
    }
  }
}

TEST(Endings, MateAndStalemate) {
  EXPECT_EQ(ending_after(kStartFen), Ending::None);
  EXPECT_EQ(ending_after(kStartFen, "f2f3 e7e5 g2g4 d8h4"), Ending::Checkmate);
  EXPECT_EQ(ending_after("7k/5Q2/6K1/8/8/8/8/8 b - -"), Ending::Stalemate);
}

TEST(Endings, InsufficientMaterial) {
  EXPECT_EQ(ending_after("7k/8/8/8/8/8/8/KN6 w - -"), Ending::InsufficientMaterial);
  EXPECT_EQ(ending_after("6bk/8/8/8/8/8/8/KB6 w - -"), Ending::InsufficientMaterial);
  EXPECT_EQ(ending_after("5b1k/8/8/8/8/8/8/KB6 w - -"), Ending::None);
  EXPECT_EQ(ending_after("7k/8/8/8/8/8/8/KNN5 w - -"), Ending::None);
}

TEST(Endings, MoveCountsYieldToMate) {
  EXPECT_EQ(ending_after("7k/8/6K1/8/8/8/8/R7 w - - 98 90", "a1a2"), Ending::None);
  EXPECT_EQ(ending_after("7k/8/6K1/8/8/8/8/R7 w - - 99 90", "a1a2"), Ending::FiftyMoves);
  EXPECT_EQ(ending_after("7k/8/6K1/8/8/8/8/R7 w - - 149 90", "a1a2"), Ending::SeventyFiveMoves);
  EXPECT_EQ(ending_after("7k/8/6K1/8/8/8/8/R7 w - - 149 90", "a1a8"), Ending::Checkmate);
}

TEST(Endings, Repetition) {
  const std::string twice = "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8 ";
  EXPECT_EQ(ending_after(kStartFen, twice), Ending::ThreefoldRepetition);
  EXPECT_EQ(ending_after(kStartFen, twice + twice), Ending::FivefoldRepetition);
}

TEST(Endings, AnEnPassantSquareCountsOnlyWhenTheCaptureIsLegal) {
  const std::string moves = "e2e4 h4h5 a1b1 h5h4 b1a1 h4h5 a1b1 h5h4 b1a1";
  EXPECT_EQ(ending_after("8/8/8/8/R4p1k/8/4P3/K7 w - -", moves), Ending::ThreefoldRepetition);
  EXPECT_EQ(ending_after("8/8/8/8/5p1k/R7/4P3/K7 w - -", moves), Ending::None);
}

TEST(Exchange, CountsRecapturesThroughOtherMen) {
  const Move takes(Square(3, 1), Square(3, 4));
  EXPECT_FALSE(loses_exchange(from_fen("k7/8/8/3p4/8/8/3R4/K7 w - -"), takes, 1, 5));
  EXPECT_TRUE(loses_exchange(from_fen("k2r4/8/8/3p4/8/8/3R4/K7 w - -"), takes, 1, 5));
  EXPECT_FALSE(loses_exchange(from_fen("k2r4/8/8/3p4/8/8/3R4/K2R4 w - -"), takes, 1, 5));
}

}  // namespace
}  // namespace warpmate::testing
