#include <gtest/gtest.h>

#include <algorithm>

#include "backend/cpu.hpp"
#include "engine/loaded_networks.hpp"
#include "support/positions.hpp"

namespace warpmate::testing {
namespace {

/// Searches the last position of `game`.
SearchResult search(const PlayedGame& game, std::uint32_t nodes,
                    RootMoves root_moves = RootMoves::All, Move root_move = {}) {
  static const std::unique_ptr<Backend> backend = make_cpu_backend(embedded_networks(), {});
  std::vector<Key> keys;
  keys.reserve(game.positions.size());
  for (const Position& position : game.positions) keys.push_back(position.key());
  Batch batch;
  const SearchRequest request{game.positions.back(),
                              nodes,
                              batch.add_history(keys),
                              static_cast<std::uint32_t>(game.moves.size()),
                              root_moves,
                              root_move};
  batch.add_unit({&request, 1});
  return backend->search(batch, {}).front();
}

SearchResult search(std::string_view fen, std::uint32_t nodes = 20'000) {
  return search(game_of(fen, ""), nodes);
}

/// By trying everything: whether the mover mates within `plies`.
bool can_mate(const Position& position, int plies) {
  return plies > 0 && std::ranges::any_of(MoveList(position), [&](Move move) {
           const Position next = position.after(move);
           const MoveList replies(next);
           if (replies.empty()) return is_in_check(next);
           return std::ranges::all_of(
               replies, [&](Move reply) { return can_mate(next.after(reply), plies - 2); });
         });
}

/// The start position, with a hint that 1. h4 leaves Black with `score`.
SearchResult search_with_hint(Score score, int depth, std::uint32_t nodes) {
  const PlayedGame game = game_of(kStartFen, "h2h4 e7e5");
  const Key key = game.positions[1].key();
  const Hint hint{key, {key, game.moves[1], score, 0, depth, Bound::Exact}};
  const SearchRequest request{
      .position = game.positions.front(), .nodes = kMaxNodes, .soft_nodes = nodes};
  Batch batch;
  batch.add_unit({&request, 1}, {&hint, 1});
  return make_cpu_backend(embedded_networks(), {})->search(batch.only(batch.units()), {}).front();
}

TEST(Search, BelievesAHintOnlyAsDeepAsItWasSearched) {
  EXPECT_EQ(to_uci(search_with_hint(-500, 20, 1).line.moves[0]), "h2h4");
  EXPECT_NE(to_uci(search_with_hint(500, 20, 1).line.moves[0]), "h2h4");
  EXPECT_LT(search_with_hint(-500, 1, 5000).score, 100);
}

TEST(HashEntry, KeepsADeeperExactScoreOfTheSamePosition) {
  const Key key = Position::start().key();
  const HashEntry exact(key, Move{}, 0, 0, 9, Bound::Exact);
  EXPECT_FALSE(exact.gives_way_to(key, 8, Bound::Exact));
  EXPECT_TRUE(exact.gives_way_to(key, 9, Bound::Lower));
  EXPECT_TRUE(exact.gives_way_to(~key, 1, Bound::Exact));
  EXPECT_FALSE(exact.gives_way_to(~key, 1, Bound::Lower));
  EXPECT_TRUE(HashEntry(key, Move{}, 0, 0, 9, Bound::Lower).gives_way_to(key, 1, Bound::Exact));
}

TEST(Search, ScoresFinishedGames) {
  const SearchResult mated = search(game_of(kStartFen, "f2f3 e7e5 g2g4 d8h4"), 100);
  EXPECT_EQ(mated.score, mated_in(0));
  EXPECT_EQ(mated.line.length, 0);
  EXPECT_EQ(search("7k/5Q2/6K1/8/8/8/8/8 b - -").score, kDraw);
  EXPECT_EQ(search("7k/8/8/8/8/8/8/KN6 w - -").score, kDraw);
}

TEST(Search, CountsTheDistanceToMate) {
  EXPECT_EQ(search("7k/8/6K1/8/8/8/8/R7 w - -").score, mate_in(1));
  EXPECT_EQ(search("7k/8/8/8/8/8/R7/1R2K3 w - -").score, mate_in(3));
  EXPECT_EQ(search("7k/R7/8/8/8/8/8/1R2K3 b - -").score, mated_in(2));
}

TEST(Search, ClaimsNoMateFromAnUnfinishedIteration) {
  // White is safe while the knight stays, though for some plies moving it looks best.
  for (std::uint32_t nodes = 500; nodes < 20'000; nodes += 500)
    EXPECT_FALSE(is_loss(search("8/4p3/8/2p1p3/pp6/krp5/nbp1p3/nqrbN1K1 w - -", nodes).score));
}

TEST(Search, FindsASmotheredMate) {
  const SearchResult result = search("r6k/6pp/7N/8/8/1Q6/8/6K1 w - -");
  EXPECT_EQ(result.score, mate_in(3));
  EXPECT_EQ(to_uci(result.line.moves[0]), "b3g8");
}

TEST(Search, KnowsTheFiftyMoveRuleAndThatMateOutranksIt) {
  EXPECT_EQ(search("7k/8/8/8/8/8/R7/4K3 w - - 99 120").score, kDraw);
  EXPECT_EQ(search("7k/8/6K1/8/8/8/8/R7 w - - 99 120").score, mate_in(1));
}

TEST(Search, EscapesByRepeatingTheGamesPositions) {
  const std::string_view fen = "6k1/8/8/8/8/8/1Q6/R3K3 w - -";
  const std::string shuffle = "e1d1 g8f8 d1e1 f8g8 ";
  EXPECT_LT(search(game_of(fen, "e1d1 g8f8 d1e1"), 5000).score, -300);
  const SearchResult third_time = search(game_of(fen, shuffle + "e1d1 g8f8 d1e1"), 5000);
  EXPECT_EQ(third_time.score, kDraw);
  EXPECT_EQ(to_uci(third_time.line.moves[0]), "f8g8");
}

TEST(Search, KeepsToTheWantedRootMoves) {
  const PlayedGame game = game_of("7k/8/6K1/8/8/8/8/R7 w - -", "");
  const Move mate(Square(0, 0), Square(0, 7));
  const Move other(Square(0, 0), Square(1, 0));
  EXPECT_NE(search(game, 2000, RootMoves::AllBut, mate).line.moves[0], mate);
  EXPECT_EQ(search(game, 2000, RootMoves::Only, other).line.moves[0], other);
}

TEST(Search, GivesALegalLineNearItsBudget) {
  for (const PlayedGame& game : random_games(120, 30)) {
    const auto nodes = static_cast<std::uint32_t>(1 + game.positions.back().key() % 3000);
    const SearchResult result = search(game, nodes);
    Position position = game.positions.back();
    EXPECT_LE(result.nodes, nodes + 3000) << to_fen(position);
    ASSERT_EQ(result.line.length == 0, MoveList(position).empty()) << to_fen(position);
    for (int ply = 0; ply < result.line.length; ++ply) {
      ASSERT_TRUE(MoveList(position).contains(result.line.moves[ply])) << to_fen(position);
      position = position.after(result.line.moves[ply]);
    }
  }
}

TEST(Search, ClaimsOnlyMatesThatExist) {
  int claims = 0;
  for (const PlayedGame& game : random_games(30, 150)) {
    for (const Position& position : game.positions) {
      const Score score = search({{position}, {}}, 300).score;
      if (score < mate_in(3)) continue;
      ++claims;
      ASSERT_TRUE(can_mate(position, kMate - score)) << to_fen(position);
    }
  }
  EXPECT_GT(claims, 50);
}

}  // namespace
}  // namespace warpmate::testing
