#include "analysis/confirming.hpp"

#include <gtest/gtest.h>

#include "analysis/hints.hpp"
#include "analysis/tuning.hpp"
#include "backend/cpu.hpp"
#include "engine/loaded_networks.hpp"
#include "support/positions.hpp"

namespace warpmate::testing {
namespace {

constexpr int kMost = tuning::kMostConfirmingLevel;
constexpr int kBeside = kMost - tuning::kNeighbourSpared;
constexpr std::int64_t kPlenty = 1'000'000;

/// Eight moves, after each of which a search of `level` has given White the next of these scores.
std::vector<int> levels_for(const std::vector<Score>& scores, std::int64_t screens, int level = 0) {
  const PlayedGame game = game_of(kStartFen, "a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6");
  ScoredGame scored({game.positions.front(), game.moves}, /*is_own_search=*/false);
  for (std::size_t ply = 1; ply < scored.size(); ++ply) {
    SearchResult result{};
    result.score = ply % 2 == 0 ? scores[ply - 1] : -scores[ply - 1];
    result.line.moves[result.line.length++] = *MoveList(scored[ply].position).begin();
    scored.add_search(ply, result, Source::Search, level);
  }
  scored.settle();
  return confirming_levels(scored, screens);
}

const std::vector<Score> kMistake{0, 0, 0, 0, -130, -130, -130, -130};

TEST(Confirming, SearchesBothSidesOfAnErrorAlikeAndOnlyOnce) {
  const std::vector<int> none(9);
  EXPECT_EQ(levels_for({0, 10, 0, 10, 0, 10, 0, 10}, kPlenty), none);
  EXPECT_EQ(levels_for(kMistake, kPlenty),
            (std::vector{0, 0, 0, kBeside, kMost, kMost, kBeside, 0, 0}));
  EXPECT_EQ(levels_for(kMistake, kPlenty, kMost), none);
}

TEST(Confirming, KeepsToTheBudgetButNeverLeavesAnErrorOut) {
  const std::int64_t cost = (3 << kMost) + (2 << kBeside);
  EXPECT_EQ(levels_for(kMistake, cost)[4], kMost);
  EXPECT_EQ(levels_for(kMistake, cost - 1)[4], kMost - 1);
  EXPECT_EQ(levels_for(kMistake, -cost)[4], tuning::kLeastConfirmingLevel);
}

TEST(Confirming, DoubtsALargeLossMoreIfItComesBack) {
  EXPECT_LT(levels_for({0, 0, 0, 0, -500, -500, -500, -500}, kPlenty)[4], kMost);
  EXPECT_EQ(levels_for({0, 0, 0, 0, -500, -500, -500, 0}, kPlenty)[4], kMost);
}

SearchResult result_of(Score score, Move move) {
  return {.score = score,
          .depth = 2,
          .nodes = 1,
          .line = {{move}, 1},
          .earlier_score = score,
          .unscaled_score = score};
}

/// Of 1... a6 in a level position. The scores are Black's: after it, by the first and the last
/// search, and after the better move.
Judgement confirmed(Score first, Score last, std::optional<Score> after_better) {
  const PlayedGame game = game_of(kStartFen, "a2a3 a7a6 b2b3");
  const Move other = game_of(kStartFen, "a2a3 e7e5").moves.back();
  ScoredGame scored({game.positions.front(), std::span(game.moves).first(2)}, false);
  scored.add_search(1, result_of(0, other), Source::Search, 0);
  for (const Score score : {first, last})
    scored.add_search(2, result_of(-score, game.moves[2]), Source::Search, 0);
  if (after_better) scored.add_reply(1, result_of(-*after_better, game.moves[2]));
  scored.settle();
  return confirmed_judgement(scored, 1);
}

TEST(Confirming, GivesAnErrorInDoubtTheMildestMarkThatHolds) {
  EXPECT_EQ(confirmed(-200, -200, 0), Judgement::Blunder);
  EXPECT_EQ(confirmed(-200, -200, -80), Judgement::Mistake);
  EXPECT_EQ(confirmed(-200, -200, -190), Judgement::Inaccuracy);
  EXPECT_EQ(confirmed(-100, -100, -100), Judgement::None);
  EXPECT_EQ(confirmed(-100, -100, 300), Judgement::Inaccuracy);
}

TEST(Confirming, DoubtsANarrowErrorAndOneThatOnlyDeepSearchesSee) {
  EXPECT_EQ(confirmed(-57, -57, std::nullopt), Judgement::Inaccuracy);
  EXPECT_EQ(confirmed(-57, -57, 0), Judgement::None);
  EXPECT_EQ(confirmed(-140, -140, 0), Judgement::Mistake);
  EXPECT_EQ(confirmed(0, -140, 0), Judgement::Inaccuracy);
}

TEST(Hints, FollowTheLinesOfNearbySearchesWithEachSidesScore) {
  const PlayedGame game = game_of(kStartFen, "a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6");
  ScoredGame scored({game.positions.front(), game.moves}, /*is_own_search=*/true);
  SearchResult result = result_of(40, game.moves[1]);
  result.line.moves[result.line.length++] = game.moves[2];
  scored.add_search(1, result, Source::Search, 0);
  scored.add_search(3, result_of(70, game.moves[3]), Source::Verifier, 0);
  const std::vector<Hint> hints = hints_for(scored, 2, 2);
  ASSERT_EQ(hints.size(), 2U);
  for (int i = 0; i < 2; ++i) {
    EXPECT_EQ(hints[i].key, game.positions[1 + i].key());
    EXPECT_EQ(hints[i].entry.move(), game.moves[1 + i]);
    EXPECT_EQ(hints[i].entry.depth(), 2 - i);
    EXPECT_EQ(hints[i].entry.score(0), i == 0 ? 40 : -40);
  }
  EXPECT_TRUE(hints_for(scored, 2 + tuning::kHintPliesBefore, 8).empty());
}

TEST(Confirming, SpendsMoreOnAGameWithErrorsWithinItsBudget) {
  // A quiet opening, at whose end White throws material away.
  const PlayedGame game = game_of(kStartFen,
                                  "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 d2d3 f8e7 c2c3 b7b5 "
                                  "a4b3 d7d6 b1d2 c8d7 h2h3 h7h6 b3d5 d8c8 g2g4 f6d5 g4g5 h6g5");
  const MainLine line{game.positions.front(), game.moves};
  const auto cpu = make_cpu_backend(embedded_networks(), {});
  AnalysisSettings settings{.nodes = 10'000};
  settings.uses_book = false;
  const std::uint64_t confirmed = analyse({&line, 1}, settings, *cpu, {}).front().nodes;
  settings.confirms_marks = false;
  settings.nodes = settings.nodes * tuning::kScreenShareBeforeConfirming / tuning::kScreenShare;
  EXPECT_GT(confirmed, analyse({&line, 1}, settings, *cpu, {}).front().nodes * 11 / 10);
  // A search ends with an iteration, so one short game may be a little over.
  EXPECT_LT(confirmed, 11'000 * game.positions.size());
}

}  // namespace
}  // namespace warpmate::testing
