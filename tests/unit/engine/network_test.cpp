#include <gtest/gtest.h>

#include "engine/evaluate.hpp"
#include "engine/network_file.hpp"
#include "support/positions.hpp"

namespace warpmate::testing {
namespace {

Score static_score(const Position& position) {
  EvaluationScratch scratch;
  return evaluate(Solo{}, embedded_network(), position, scratch);
}

Position with_colours_swapped(const Position& position) {
  Position swapped{};
  for (Bitboard men = position.occupied(); men != 0;) {
    const Square square = pop_square(men);
    const Piece piece = position.piece_on(square);
    swapped.put({opponent(piece.color()), piece.type()}, {square.file(), 7 - square.rank()});
  }
  swapped.set_side_to_move(opponent(position.side_to_move()));
  return swapped;
}

std::string complaint_about(const std::string& bytes) {
  try {
    return "none: " + read_network(bytes).id;
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

std::string with_byte_changed(std::size_t at) {
  std::string bytes(embedded_network_bytes());
  bytes[at] ^= 8;
  return bytes;
}

TEST(Network, IncrementalAccumulatorsEqualFreshOnes) {
  const Network& network = embedded_network();
  for (const PlayedGame& game : random_games(90, 100)) {
    Accumulator before;
    refresh(Solo{}, network, game.positions[0], before);
    for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
      BoardChange change;
      const Position next = game.positions[ply].after(game.moves[ply], change);
      Accumulator fresh;
      refresh(Solo{}, network, next, fresh);
      if (Views(game.positions[ply]) == Views(next)) {
        Accumulator after;
        const Score units = evaluate_after(Solo{}, network, before, change, next, after);
        ASSERT_EQ(network.scale.apply(units, next), static_score(next));
        ASSERT_TRUE(after == fresh) << to_fen(next);
      }
      before = fresh;
    }
  }
}

TEST(Network, CachedRowsEqualFreshOnes) {
  const auto cache = std::make_unique<ViewCache>();
  cache->clear(Solo{});
  for (const PlayedGame& game : random_games(30, 100)) {
    for (const Position& position : game.positions) {
      Accumulator fresh;
      refresh(Solo{}, embedded_network(), position, fresh);
      const Color side = position.side_to_move();
      ASSERT_TRUE(cache->row(Solo{}, embedded_network(), View(side, position), position) ==
                  fresh[index_of(side)])
          << to_fen(position);
    }
  }
}

TEST(Network, MirroredPositionsScoreAlike) {
  for (const PlayedGame& game : random_games(45, 100)) {
    for (const Position& position : game.positions) {
      ASSERT_EQ(static_score(position), static_score(with_colours_swapped(position)))
          << to_fen(position);
    }
  }
}

TEST(Network, KnowsWhatAQueenIsWorth) {
  EXPECT_LT(magnitude(static_score(Position::start())), 60);
  EXPECT_GT(static_score(from_fen("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -")), 500);
  EXPECT_LT(static_score(from_fen("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq -")), -500);
}

TEST(NetworkFile, NamesWhatIsWrongWithIt) {
  const std::string whole(embedded_network_bytes());
  EXPECT_EQ(complaint_about(whole), "none: " + embedded_network_id());
  EXPECT_EQ(complaint_about(""),
            "the network file is neither one of warpmate's nor that of Stockfish 15.1");
  EXPECT_EQ(complaint_about(with_byte_changed(0)),
            "the network file is neither one of warpmate's nor that of Stockfish 15.1");
  EXPECT_EQ(complaint_about(with_byte_changed(8)),
            "the network file has format 10, which this release cannot read");
  EXPECT_EQ(complaint_about(with_byte_changed(1000)),
            "the network file is damaged: its checksum differs");
  EXPECT_EQ(complaint_about(whole.substr(0, 1000)), "the network file has the wrong length");
}

TEST(NetworkFile, IsWrittenAsItWasRead) {
  EXPECT_TRUE(write_network(embedded_network()) == embedded_network_bytes());
}

TEST(NetworkFile, RefusesAScaleThatWouldReorderScores) {
  const auto network = std::make_unique<Network>(embedded_network());
  const std::string complaint = "the network file has a scale that does not rise from zero";
  network->scale = {};
  network->scale.offsets[2][5] = ScoreScale::kSizeStep + 1;
  EXPECT_EQ(complaint_about(write_network(*network)), complaint);
  network->scale = {};
  network->scale.offsets[5][0] = 1;
  EXPECT_EQ(complaint_about(write_network(*network)), complaint);
}

TEST(ScoreScale, RunsStraightBetweenItsPoints) {
  const Position rooks = from_fen("r3k2r/pp6/8/8/8/8/PP6/R3K2R w - -");
  ASSERT_EQ(total_material(rooks), 24);
  ScoreScale scale{};
  scale.offsets[1][1] = -20;
  scale.offsets[2][1] = -40;
  scale.offsets[1][ScoreScale::kSizes - 1] = 600;
  EXPECT_EQ(scale.apply(64, rooks), 34);
  EXPECT_EQ(scale.apply(-32, rooks), -17);
  EXPECT_EQ(scale.apply(96, rooks), 81);
  EXPECT_EQ(scale.apply(64, Position::start()), 64);
  EXPECT_EQ(scale.apply(5000, rooks), 5300);
  EXPECT_EQ(scale.apply(-kMaxCentipawns, rooks), -kMaxCentipawns);
}

TEST(ScoreScale, KeepsOrderSignDrawsAndMates) {
  const ScoreScale& scale = embedded_network().scale;
  for (const char* fen : {"k7/8/8/8/8/8/P7/K7 w - -", "r3k2r/pp6/8/8/8/8/PP6/R3K2R w - -",
                          "qqqqk1qq/pppppppp/8/8/8/8/PPPPPPPP/QQQQK1QQ w - -"}) {
    const Position position = from_fen(fen);
    for (const Score kept : {kDraw, mate_in(3), mated_in(0)}) {
      EXPECT_EQ(scale.apply(kept, position), kept);
    }
    for (Score score = 1; score <= kMaxCentipawns; ++score) {
      ASSERT_GE(scale.apply(score, position), scale.apply(score - 1, position)) << score;
      ASSERT_EQ(scale.apply(-score, position), -scale.apply(score, position)) << score;
      ASSERT_EQ(ScoreScale{}.apply(score, position), score);
    }
  }
}

}  // namespace
}  // namespace warpmate::testing
