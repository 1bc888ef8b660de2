// Holds every perft counter to the rules core.
#include <gtest/gtest.h>

#include <map>
#include <utility>

#include "backends.hpp"
#include "perft/cross_check.hpp"
#include "support/positions.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate::testing {
namespace {

constexpr std::size_t kTable = 1 << 20;
const std::vector<std::string> kNoDifference;

class Perft : public ::testing::TestWithParam<PerftCandidate> {
 protected:
  void SetUp() override {
    if (!GetParam().open(0, reason_)) GTEST_SKIP() << reason_;
  }
  std::unique_ptr<PerftCounter> open(std::size_t hash_bytes) {
    return GetParam().open(hash_bytes, reason_);
  }

 private:
  std::string reason_;
};

TEST_P(Perft, CountsTwoPliesOfRandomPlay) {
  std::vector<Position> positions;
  for (const PlayedGame& game : random_games(GetParam().games, 60)) {
    positions.insert(positions.end(), game.positions.begin(), game.positions.end());
  }
  EXPECT_EQ(cross_check(*open(0), positions, 2), kNoDifference);
}

TEST_P(Perft, CountsDeeperWithAnyTable) {
  // With 128 bytes, nearly every entry is driven out.
  for (const std::size_t hash_bytes : {std::size_t{0}, std::size_t{128}, kTable}) {
    EXPECT_EQ(cross_check(*open(hash_bytes), awkward_positions(), GetParam().depth), kNoDifference);
  }
}

TEST_P(Perft, CountsManyPositionsWithManyMoves) {
  const Position crowded = from_fen("kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -");
  EXPECT_TRUE(open(0)->count({&crowded, 1}, 1, {}) == std::vector<Count>{270});
  // Their children fill more than one level, and their moves more than one tile's list.
  const std::vector<Position> positions(
      110, from_fen("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -"));
  EXPECT_EQ(cross_check(*open(0), positions, GetParam().depth - 1), kNoDifference);
}

TEST_P(Perft, CountsPast64Bits) {
  // The pawns are locked, so there are few positions however deep the tree is.
  const Position locked = from_fen("k7/8/8/p1p1p1p1/P1P1P1P1/8/8/K7 w - -");
  constexpr int kDepth = 32;
  std::map<Key, std::pair<Position, Count>> level{{0, {locked, 1}}};
  for (int ply = 0; ply < kDepth; ++ply) {
    for (const auto& [key, node] : std::exchange(level, {})) {
      for (const Move move : MoveList(node.first)) {
        const Position next = node.first.after(move);
        level.try_emplace(next.key(), next, 0).first->second.second += node.second;
      }
    }
  }
  Count paths = 0;
  for (const auto& [key, node] : level) paths += node.second;
  ASSERT_TRUE(paths >> 64 > 0);
  EXPECT_TRUE(open(kTable)->count({&locked, 1}, kDepth, {}) == std::vector{paths});
}

TEST_P(Perft, StopsWhenAskedAndWorksAfterwards) {
  const std::stop_source source;
  source.request_stop();
  const std::vector start{Position::start()};
  const std::unique_ptr<PerftCounter> counter = open(kTable);
  EXPECT_THROW(counter->count(start, 12, source.get_token()), Cancelled);
  EXPECT_TRUE(counter->count(start, 3, {}) == std::vector<Count>{8902});
}

INSTANTIATE_TEST_SUITE_P(Every, Perft, ::testing::ValuesIn(perft_candidates()),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace warpmate::testing
