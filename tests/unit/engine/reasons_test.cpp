// The lines are given here, so that these tests do not change with the search or the network.
#include <gtest/gtest.h>

#include <sstream>

#include "analysis/reasons/board.hpp"
#include "analysis/reasons/error.hpp"
#include "analysis/reasons/good_move.hpp"
#include "analysis/reasons/material.hpp"
#include "support/positions.hpp"
#include "warpmate/analysis/judgement.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate::testing {
namespace {

std::vector<Move> line_from(Position position, const std::string& text) {
  std::vector<Move> moves;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const ResolvedSan resolved = parse_san(word, position);
    if (resolved.error != SanError::None) throw std::invalid_argument("bad move: " + word);
    moves.push_back(resolved.move);
    position = position.after(resolved.move);
  }
  return moves;
}

/// A FEN without its counters, or the moves from the start.
Position position_of(const std::string& text) {
  if (text.find('/') != std::string::npos) return from_fen(text + " 0 1");
  const Variation game(Position::start(), Move{}, line_from(Position::start(), text));
  return game.at(game.size());
}

struct Case {
  std::string position;
  std::string played;  // the error and its punishment
  std::string better;
  Score before, after;
  Motif motif = Motif::None;
  std::string words{};
};

Error error_of(const Case& test) {
  const Position position = position_of(test.position);
  const std::vector<Move> played = line_from(position, test.played);
  return {.punishment = {position, played.front(), std::span(played).subspan(1)},
          .better = {position, Move{}, line_from(position, test.better)},
          .before = test.before,
          .after = test.after,
          .punishment_mates = is_loss(test.after),
          .better_mates = is_win(test.before),
          .is_in_opening = test.position.find('/') == std::string::npos};
}

void expect_reasons(std::initializer_list<Case> cases) {
  for (const Case& test : cases) {
    const Reason reason = explain(error_of(test));
    EXPECT_EQ(reason.words(), test.words) << test.position;
    EXPECT_EQ(reason.motif, test.motif) << test.position;
    EXPECT_EQ(reason.is_missed, test.words.starts_with("Misses")) << test.position;
  }
}

TEST(Reasons, NameTheMoveAndTheMeansThatWinMaterial) {
  expect_reasons({
      {"6k1/pp3ppp/4p3/8/8/2N1b3/PP4PP/7K w - -", "Nd5 exd5 g3 d4", "g3 Kf8", -50, -500,
       Motif::HangingPiece, "Leaves the knight hanging to exd5."},
      {"r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4KB2 b - -", "h6 Nc7+ Kd7 Nxa8 Kc6 Bc4", "Kd7 Bc4", -50, -500,
       Motif::Fork, "Ignores the threat. Loses the rook to the fork Nc7+."},
      {"r2qk3/pp3ppp/8/8/8/2Q5/PP3PPP/R5K1 b - -", "Qe7 Re1 Qxe1+ Qxe1+ Kf8", "Kf8 h3", -50, -500,
       Motif::Pin, "Loses the queen for a rook to Re1 and the pin."},
      {"1r6/pp3ppp/3k4/8/8/8/PP3PPP/2B1NK2 b - -", "h6 Bf4+ Kd5 Bxb8 a6", "Rc8 Be3", -50, -500,
       Motif::Skewer, "Ignores the threat. Loses the rook to the skewer Bf4+."},
      {"3q2k1/pp3pp1/1n5p/8/8/3B4/PP3PPP/3RR1K1 b - -", "a6 Bh7+ Kxh7 Rxd8 g6", "Qf8 h3", -50, -600,
       Motif::DiscoveredAttack,
       "Ignores the threat. Loses the queen for a bishop to the discovered attack Bh7+."},
      {"2k5/ppp2ppp/2n5/8/8/4B3/PPP2PPP/2K5 w - -", "b3 b6 Kb2 Kb7", "c3 b6", 0, -20, Motif::None,
       ""},
      {"2k4r/ppp2ppp/8/8/8/4B3/PPP2PPP/2K5 w - -", "Bxa7 b6 a4 Kb7 Bxb6 cxb6", "b3 b6", -200, -500,
       Motif::TrappedPiece,
       "Loses a bishop for two pawns to b6, followed by Kb7, which traps the bishop on a7."},
      {"6k1/pp3ppp/5n2/2b3B1/8/2N5/PP3PPP/3R2K1 b - -", "Bd4 Rxd4 h6", "h6 Bxf6 gxf6", -400, -900,
       Motif::HangingPiece, "Leaves the bishop hanging to Rxd4."},
      {"6k1/pp3ppp/2b2n2/6B1/8/8/PP3PPP/3R2K1 b - -", "Bd5 Bxf6 gxf6 Rxd5 Kg7", "Kf8 f3", -200,
       -700, Motif::RemovedDefender,
       "Loses the bishop to Bxf6, which removes the defender of the bishop on d5."},
      {"6k1/pp1q1pp1/2n4p/8/8/5B2/PP2QPPP/2R3K1 w - -", "h3 Nd4 Qe4 Nxf3+ Qxf3", "Bxc6 bxc6 h3",
       700, 600, Motif::Threat,
       "Allows Nd4, which gains time by attacking the queen and brings the knight into the enemy's "
       "half."},
      {"8/3k4/1P6/8/8/8/8/6K1 b - -", "Ke6 b7 Kd7 b8=Q Ke6", "Kc6 Kf2 Kxb6", 0, -900,
       Motif::Promotion, "Lets a pawn promote after b7."},
  });
}

TEST(Reasons, ForMatesNameTheFirstMove) {
  expect_reasons({
      {"2r3k1/5ppp/8/8/8/8/5PPP/3R2K1 b - -", "Rc2 Rd8#", "g6 g3", 0, mated_in(1),
       Motif::BackRankMate, "Allows a back-rank mate in 1: Rd8#."},
      {"6k1/r4ppp/8/8/8/8/5PPP/3R2K1 w - -", "h3 h6", "Rd8#", mate_in(1), 0, Motif::BackRankMate,
       "Misses a back-rank mate in 1: Rd8#."},
      {"e4 e5 Bc4 Nc6 Qh5", "a6 Qxf7#", "g6 Qf3", 30, mated_in(1), Motif::Mate,
       "Ignores the threat. Allows mate in 1: Qxf7#."},
  });
}

TEST(Reasons, SpeakOfTheBetterLineWhereThePointIsThere) {
  expect_reasons({{"r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4KB2 w - -", "h3 Kd7 Bc4", "Nc7+ Kd7 Nxa8 Kc6 Bc4",
                   500, 50, Motif::Fork, "Misses winning the rook with the fork Nc7+."}});
}

TEST(Reasons, ForDrawsAndTrades) {
  expect_reasons({
      {"7k/8/8/8/8/8/2Q5/K7 w - -", "Qg6", "Qe4 Kg7", 1500, 0, Motif::Stalemate,
       "Lets the win slip into stalemate."},
      {"6k1/RR3ppp/8/8/8/6P1/q4P1K/8 w - -", "Rb1 Qxf2+ Kh1 Qf3+ Kh2 Qf2+", "Rxa2 g6", 900, 0,
       Motif::Repetition, "Lets the win slip into perpetual check after Qxf2+."},
      {"8/8/3k4/3r1p2/5P2/p7/8/2K1R3 w - -", "Rd1 Rxd1+ Kxd1 Kd5 Kc2 Ke4", "Re3 Ra5", -50, -600,
       Motif::BadTrade, "Trades into a lost pawn ending after Rxd1+."},
  });
}

TEST(Reasons, DoNotBlameWhatIsLostInBothLines) {
  const Reason reason =
      explain(error_of({"N7/pp1k1ppp/8/8/8/8/PP3PPP/4K3 w - -", "h4 Kc8 g4 Kb8 f4 Kxa8 h5",
                        "Kd2 Kc8 Kd3 Kb8 Kd4 Kxa8 Kd5", -500, -700}));
  EXPECT_EQ(reason.text.find("knight"), std::string::npos) << reason.text;
}

TEST(Reasons, DoNotOfferASmallThingForALargeLoss) {
  Case test{"e4 e5 Nf3 Nc6 Bc4 Bc5", "a3 Nf6 d3 d6", "c3 d6 d3 a6", 30, -30};
  EXPECT_TRUE(explain(error_of(test)).text.starts_with("Allows Nf6"));
  test.after = -800;
  EXPECT_EQ(explain(error_of(test)).text, "");
}

TEST(Reasons, CiteAPrincipleOnlyWhereItIsTheCause) {
  const auto cites = [](const Case& test) {
    return explain(error_of(test)).text.find("principle") != std::string::npos;
  };
  EXPECT_TRUE(cites({"e4 e5 Nf3 Nc6 Bc4 Bc5", "Ke2 Nf6 d3 d6", "O-O Nf6 d3 d6", 30, -120}));
  EXPECT_TRUE(cites({"e4 e5", "Qg4 Nf6 Qg3 d6", "Nf3 Nc6", 30, -60}));
  // The king's move loses a piece, and that is all there is to say.
  EXPECT_FALSE(
      cites({"e4 e5 Nf3 Nc6 Bc4 Nf6 d3 d5", "Ke2 dxc4 Re1 Be7", "exd5 Nxd5 O-O", 30, -500}));
}

TEST(MaterialGain, LeavesOutTradesAndWhatIsGivenBack) {
  const auto gain = [](const std::string& game, const std::string& line) {
    const Position position = position_of(game);
    return lasting_gain({position, Move{}, line_from(position, line)}, true);
  };
  EXPECT_EQ(gain("e4 e5 Nf3 Nc6 Bb5 a6", "Bxc6 dxc6 Nxe5 Qd4 Nf3 Qxe4+ Qe2").pawns, 0);
  // The line ends before the recapture.
  EXPECT_EQ(gain("e4 d5", "exd5").pawns, 0);
  EXPECT_EQ(gain("e4 e5 Nf3 a6", "Nxe5 d6 Nf3 Nf6").name(), "a pawn");
  EXPECT_EQ(gain("r3k3/1b6/8/3N4/8/8/8/4KB2 w - -", "Nc7+ Kd7 Nxa8 Bxa8").name(), "the exchange");
}

TEST(Sacrifices, AreOffersOfAPieceThatAreNotTakenStraightBack) {
  const auto acceptance = [](const std::string& text, const std::string& move) {
    const Position position = position_of(text);
    const Move played = line_from(position, move).front();
    const Move reply = sacrifice_acceptance(position, played);
    return reply.is_null() ? "" : to_san(position.after(played), reply);
  };
  EXPECT_EQ(acceptance("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k -", "Qb8+"), "Nxb8");
  EXPECT_EQ(acceptance("e4 e5 Nf3 Nc6 Bb5 a6", "Bxc6"), "");
  EXPECT_EQ(acceptance("e4 e5", "f4"), "");
  EXPECT_EQ(acceptance("e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6", "Nxe5"), "Bxd1");
}

TEST(Marks, LeaveOutDecidedGamesAndTheory) {
  using enum Judgement;
  const auto cp = [](int value) { return Eval{Eval::Unit::Centipawns, value}; };
  const auto mate = [](int moves) { return Eval{Eval::Unit::MovesToMate, moves}; };
  EXPECT_EQ(mark_of(Mistake, cp(0), cp(-120), Color::White, false), Mark::Mistake);
  EXPECT_EQ(mark_of(Mistake, cp(0), cp(-120), Color::White, true), Mark::Book);
  EXPECT_EQ(mark_of(Blunder, cp(0), cp(-200), Color::White, true), Mark::Blunder);
  EXPECT_EQ(mark_of(None, cp(0), cp(0), Color::White, true), Mark::Book);
  EXPECT_EQ(mark_of(Inaccuracy, cp(1000), mate(2), Color::Black, false), Mark::None);
  EXPECT_EQ(mark_of(Mistake, cp(999), mate(2), Color::Black, false), Mark::Mistake);
  EXPECT_EQ(mark_of(Inaccuracy, mate(-4), cp(-1000), Color::Black, false), Mark::None);
  EXPECT_EQ(mark_of(Inaccuracy, mate(-3), cp(-1000), Color::Black, false), Mark::Inaccuracy);
  EXPECT_EQ(mark_of(Mistake, mate(4), cp(999), Color::White, false), Mark::Mistake);
}

Move mate_by_trying_every_move(const Position& position) {
  for (const Move move : MoveList(position)) {
    if (check_mark_of(position.after(move)) == CheckMark::Mate) return move;
  }
  return Move{};
}

TEST(Threats, AreThoseFoundByTryingEveryMoveAndEveryMan) {
  int mates = 0;
  for (const PlayedGame& game : random_games(200, 150)) {
    for (const Position& position : game.positions) {
      if (is_in_check(position)) continue;
      const Move mate = mate_by_trying_every_move(position.after_null_move());
      ASSERT_EQ(mate_threat(position), mate) << to_fen(position);
      mates += mate.is_null() ? 0 : 1;
      const Bitboard threatened =
          threatened_men(position, Color::White) | threatened_men(position, Color::Black);
      for (const Square man : Squares(position.occupied()))
        ASSERT_EQ(contains(threatened, man), threat_to(position, man) > 0) << to_fen(position);
    }
  }
  EXPECT_GT(mates, 100);
}

}  // namespace
}  // namespace warpmate::testing
