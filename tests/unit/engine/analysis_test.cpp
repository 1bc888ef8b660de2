#include <gtest/gtest.h>

#include "analysis/analyse.hpp"
#include "backend/cpu.hpp"
#include "engine/loaded_networks.hpp"
#include "support/positions.hpp"
#include "warpmate/analysis/judgement.hpp"

namespace warpmate::testing {
namespace {

using enum Judgement;

Eval pawns(int centipawns) { return {Eval::Unit::Centipawns, centipawns}; }
Eval mate(int moves) { return {Eval::Unit::MovesToMate, moves}; }

Backend& cpu() {
  static const std::unique_ptr<Backend> backend = make_cpu_backend(embedded_networks(), {});
  return *backend;
}

GameNotes notes_on(const PlayedGame& game, std::uint32_t nodes = 5000, bool uses_book = true) {
  const MainLine line{game.positions.front(), game.moves};
  AnalysisSettings settings{.nodes = nodes};
  settings.uses_book = uses_book;
  return analyse({&line, 1}, settings, cpu(), {}).front();
}

TEST(Eval, IsFromWhitesSideAndCountsMatesInMoves) {
  EXPECT_EQ(Eval::from_score(35, Color::Black), pawns(-35));
  EXPECT_EQ(Eval::from_score(mate_in(1), Color::White), mate(1));
  EXPECT_EQ(Eval::from_score(mate_in(5), Color::Black), mate(-3));
  EXPECT_EQ(Eval::from_score(mated_in(4), Color::Black), mate(2));
}

TEST(Judge, ByTheFallInWinPercent) {
  // From 50%, these lose 4.95 and 5.04, 9.99 and 10.08, and 14.99 and 15.07 points.
  EXPECT_EQ(judge(pawns(0), pawns(-54), Color::White), None);
  EXPECT_EQ(judge(pawns(0), pawns(-55), Color::White), Inaccuracy);
  EXPECT_EQ(judge(pawns(0), pawns(110), Color::Black), Inaccuracy);
  EXPECT_EQ(judge(pawns(0), pawns(111), Color::Black), Mistake);
  EXPECT_EQ(judge(pawns(0), pawns(-168), Color::White), Mistake);
  EXPECT_EQ(judge(pawns(0), pawns(-169), Color::White), Blunder);
  EXPECT_EQ(judge(pawns(0), pawns(900), Color::White), None);
}

TEST(Judge, MatesByHowDecidedTheGameWas) {
  EXPECT_EQ(judge(pawns(-700), mate(-2), Color::White), Blunder);
  EXPECT_EQ(judge(pawns(-701), mate(-2), Color::White), Mistake);
  EXPECT_EQ(judge(pawns(1000), mate(2), Color::Black), Inaccuracy);
  EXPECT_EQ(judge(mate(2), pawns(700), Color::White), Blunder);
  EXPECT_EQ(judge(mate(2), pawns(999), Color::White), Mistake);
  EXPECT_EQ(judge(mate(-2), pawns(-1000), Color::Black), Inaccuracy);
  EXPECT_EQ(judge(mate(2), mate(-1), Color::White), Blunder);
  EXPECT_EQ(judge(mate(2), mate(9), Color::White), None);
  EXPECT_EQ(judge(mate(-9), mate(-1), Color::White), None);
}

TEST(Analysis, MarksTheBlunderAndLeavesTheMateWithoutEval) {
  const PlayedGame game = game_of(kStartFen, "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7");
  const GameNotes notes = notes_on(game);
  ASSERT_EQ(notes.moves.size(), 7U);
  EXPECT_EQ(notes.moves[5].judgement, Blunder);
  EXPECT_EQ(notes.moves[5].eval, mate(1));
  EXPECT_FALSE(notes.moves[5].better_line.empty());
  EXPECT_EQ(notes.moves[6].eval, std::nullopt);
  EXPECT_EQ(notes.moves[6].judgement, None);
}

TEST(Analysis, NeverJudgesANullMove) {
  const GameNotes notes = notes_on(game_of(kStartFen, "e2e4 e7e5 f1c4 b8c6 d1h5 0000 h5f7"));
  EXPECT_EQ(notes.moves[5].eval, mate(1));
  EXPECT_EQ(notes.moves[5].judgement, None);
}

TEST(Analysis, AnOnlyMoveIsNoErrorEvenWhenOneNodeMissesWhatFollows) {
  const GameNotes notes = notes_on(game_of("r5Qk/6pp/7N/8/8/8/8/6K1 b - -", "a8g8 h6f7"), 1);
  EXPECT_EQ(notes.start_eval, mate(1));
  EXPECT_EQ(notes.moves[0].judgement, None);
}

void expect_consistent(const PlayedGame& game, const GameNotes& notes, int& errors) {
  std::optional<Eval> before = notes.start_eval;
  std::vector<Key> keys;
  for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
    const MoveNote& note = notes.moves[ply];
    const Position& position = game.positions[ply];
    DrawClaims claims{.before = can_claim_draw(position, keys)};
    keys.push_back(position.key());
    claims.after = can_claim_draw(position.after(game.moves[ply]), keys);
    ASSERT_EQ(note.judgement, note.eval ? judge_move(position, *before, *note.eval, claims) : None);
    ASSERT_EQ(note.better_line.empty(), !is_error(note.facts.mark));
    before = note.eval;
    if (!is_error(note.facts.mark)) continue;
    ++errors;
    ASSERT_NE(note.better_line.front(), game.moves[ply]) << to_fen(game.positions[ply]);
  }
}

TEST(Analysis, VerdictsFollowFromTheEvalsAndNeverRecommendTheMovePlayed) {
  std::vector<PlayedGame> games = play_games(12, cpu());
  for (const PlayedGame& game : random_games(15, 40)) games.push_back(game);
  int errors = 0;
  for (const std::uint32_t nodes : {1, 30, 300}) {
    for (const PlayedGame& game : games) expect_consistent(game, notes_on(game, nodes), errors);
  }
  EXPECT_GT(errors, 100);
}

TEST(Analysis, SpendsLittleOnADecidedGameAndMuchOnADoubtfulMove) {
  const auto mean_nodes = [](const PlayedGame& game) {
    return notes_on(game, 20'000, /*uses_book=*/false).nodes / game.positions.size();
  };
  const auto decided =
      mean_nodes(game_of("3k4/pp6/8/8/8/8/PPPPPPPP/RNB1KBNR w - -", "a2a3 a7a6 h2h3"));
  const auto doubtful = mean_nodes(game_of(kStartFen, "e2e4 e7e5 g1f3 f7f6 f3e5 f6e5"));
  EXPECT_GT(doubtful, 2 * decided);
}

TEST(Analysis, AGameGetsTheSameNotesInAnyCompany) {
  const std::vector<PlayedGame> games = play_games(6, cpu());
  std::vector<MainLine> lines;
  lines.reserve(games.size());
  for (const PlayedGame& game : games) lines.push_back({game.positions.front(), game.moves});
  const std::vector<GameNotes> together = analyse(lines, {.nodes = 200}, cpu(), {});
  for (std::size_t i = 0; i < games.size(); ++i) {
    EXPECT_TRUE(together[i] == notes_on(games[i], 200)) << "game " << i;
  }
}

}  // namespace
}  // namespace warpmate::testing
