// The lines are given here, so that these tests do not change with the search or the network.
#include <gtest/gtest.h>

#include <set>
#include <sstream>

#include "analysis/reasons/phrases.hpp"
#include "analysis/reasons/praise.hpp"
#include "analysis/reasons/sacrifice.hpp"
#include "analysis/reasons/wording.hpp"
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

/// The whole loss hangs on the first move of each line.
Error error_of(const Case& test) {
  const Position position = position_of(test.position);
  const std::vector<Move> played = line_from(position, test.played);
  return {.punishment = {position, played.front(), std::span(played).subspan(1)},
          .better = {position, Move{}, line_from(position, test.better)},
          .before = test.before,
          .after = test.after,
          .punishment_mates = is_loss(test.after),
          .better_mates = is_win(test.before),
          .after_other_reply = test.before,
          .after_other_move = test.after,
          .is_in_opening = test.position.find('/') == std::string::npos};
}

std::string words_of(const Error& error) { return words_for(find_reason(error), error); }
std::string words_of(const Case& test) { return words_of(error_of(test)); }

void expect_reasons(const std::vector<Case>& cases) {
  for (const Case& test : cases) {
    const std::vector<LineMotif> motifs = find_reason(error_of(test)).motifs();
    EXPECT_EQ(words_of(test), test.words) << test.position;
    const LineMotif first{test.motif, test.words.starts_with("Misses")};
    EXPECT_EQ(motifs.empty() ? LineMotif{} : motifs.front(), first) << test.position;
  }
}

std::vector<Case> losses_of_material() {
  return {
      {"6k1/pp3ppp/4p3/8/8/2N1b3/PP4PP/7K w - -", "Nd5 exd5 g3 d4", "g3 Kf8", -50, -500,
       Motif::HangingPiece, "Leaves the knight hanging to exd5."},
      {"r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4KB2 b - -", "h6 Nc7+ Kd7 Nxa8 Kc6 Bc4", "Kd7 Bc4", -50, -500,
       Motif::Fork, "Ignores the threat. Loses the rook to the fork Nc7+."},
      {"r2qk3/pp3ppp/8/8/8/2Q5/PP3PPP/R5K1 b - -", "Qe7 Re1 Qxe1+ Qxe1+ Kf8", "Kf8 h3", -50, -500,
       Motif::Pin, "Loses the queen for a rook to the pin Re1."},
      {"1r6/pp3ppp/3k4/8/8/8/PP3PPP/2B1NK2 b - -", "h6 Bf4+ Kd5 Bxb8 a6", "Rc8 Be3", -50, -500,
       Motif::Skewer, "Ignores the threat. Loses the rook to the skewer Bf4+."},
      {"3q2k1/pp3pp1/1n5p/8/8/3B4/PP3PPP/3RR1K1 b - -", "a6 Bh7+ Kxh7 Rxd8 g6", "Qf8 h3", -50, -600,
       Motif::DiscoveredAttack,
       "Ignores the threat. Loses the queen for a bishop to the discovered attack Bh7+."},
      {"6k1/1p4pp/8/8/8/7P/5PP1/3Q2K1 b - -", "h6 Qd5+ Kh8 Qxb7 Kh7 Kh2 Kg8", "b6 Kh2 h6", -500,
       -650, Motif::DoubleAttack, "Ignores the threat. Loses a pawn to the double attack Qd5+."},
      {"2k4r/ppp2ppp/8/8/8/4B3/PPP2PPP/2K5 w - -", "Bxa7 b6 a4 Kb7 Bxb6 cxb6", "b3 b6", -200, -500,
       Motif::TrappedPiece,
       "Loses a bishop for two pawns to b6, followed by Kb7, which traps the bishop on a7."},
      {"6k1/pp3ppp/2b2n2/6B1/8/8/PP3PPP/3R2K1 b - -", "Bd5 Bxf6 gxf6 Rxd5 Kg7", "Kf8 f3", -200,
       -700, Motif::RemovedDefender, "Loses a piece to Bxf6, which removes its defender."},
      {"1n1r2k1/5pp1/7p/3n4/8/2N5/5PPP/1R4K1 b - -", "g6 Nxd5 Rxd5 Rxb8+ Kg7 g3", "Nf6 h3", 300,
       -50, Motif::OverloadedDefender,
       "Ignores the threat. Loses a piece to Nxd5, as the rook on d8 is overloaded."},
      {"8/3k4/1P6/8/8/8/8/6K1 b - -", "Ke6 b7 Kd7 b8=Q Ke6", "Kc6 Kf2 Kxb6", 0, -900,
       Motif::Promotion, "Lets a pawn promote after b7."},
      {"e4 e5 Nf3", "a6 Nxe5 d6 Nf3 Nf6 Nc3 Be7", "Nc6 Bb5", -20, -150, Motif::IgnoredThreat,
       "Ignores the threat. Loses a pawn to Nxe5."},
      // A bishop and a knight go for a bishop.
      {"3q2k1/pp2bppp/8/8/8/5N2/PP2QPPP/2B3K1 w - -", "Bg5 Bxg5 Nxg5 Qxg5 g3 h6", "Be3 h6", 300,
       -50, Motif::Material, "Loses a piece to Bxg5, followed by Qxg5."},
  };
}

std::vector<Case> mates_and_draws() {
  return {
      {"2r3k1/5ppp/8/8/8/8/5PPP/3R2K1 b - -", "Rc2 Rd8#", "g6 g3", 0, mated_in(1),
       Motif::BackRankMate, "Allows a back-rank mate in 1: Rd8#."},
      {"e4 e5 Bc4 Nc6 Qh5", "a6 Qxf7#", "g6 Qf3", 30, mated_in(1), Motif::Mate,
       "Ignores the threat. Allows mate in 1: Qxf7#."},
      {"7k/8/8/8/8/8/2Q5/K7 w - -", "Qg6", "Qe4 Kg7", 1500, 0, Motif::Stalemate,
       "Throws away the win: it is a draw by stalemate."},
      {"6k1/RR3ppp/8/8/8/6P1/q4P1K/8 w - -", "Rb1 Qxf2+ Kh1 Qf3+ Kh2 Qf2+", "Rxa2 g6", 900, 0,
       Motif::Repetition, "Throws away the win: Qxf2+ leads to a draw by perpetual check."},
      {"8/8/3k4/3r1p2/5P2/p7/8/2K1R3 w - -", "Rd1 Rxd1+ Kxd1 Kd5 Kc2 Ke4", "Re3 Ra5", -50, -600,
       Motif::BadTrade, "Leads to a lost pawn ending after Rxd1+."},
      {"8/5k2/8/r7/8/4K3/4P3/1R6 w - -", "Rb2 Ke6 Rb3 Ra4", "Rb6 Ke7 Rh6", 300, 0,
       Motif::DrawnEnding, "Lets the win slip: Ke6 holds the rook ending."},
  };
}

std::vector<Case> positional_errors() {
  return {
      {"e4 e5 Nf3 f6 Nxe5", "fxe5 Qh5+ Ke7 Qxe5+ Kf7 Bc4+ d5 Bxd5+ Kg6", "Qe7 Nf3 d5 d3", -180,
       -300, Motif::KingAttack, "Allows Qh5+, which starts an attack on the king."},
      {"r5k1/5ppp/8/p7/8/8/5PPP/1R4K1 w - -", "h3 a4 Ra1 a3 Ra2 Kf8", "Rb5 Kf8 h4 Ke7", -100, -250,
       Motif::PassedPawn, "Lets the passed pawn advance with a4."},
      {"e4 e5 Nf3 Nc6 Bc4 Bc5 d3 Nf6 O-O d6", "a3 Bg4 c3 Qd7 b4", "h3 O-O c3 a6", 20, -50,
       Motif::Threat, "Allows Bg4, which pins the knight on f3 to the queen."},
      {"r5k1/pp3ppp/5n2/6B1/8/8/PP3PPP/2R3K1 b - -", "a6 Bxf6 gxf6 g3 Kg7", "Nd5 g3 h6", 0, -70,
       Motif::PawnStructure, "Allows Bxf6, which gives Black doubled f-pawns."},
      {"e4 e5 Nf3 Nc6 Bc4 Be7", "c3 Nf6 d3 O-O a4 h6 h3", "d4 d6 dxe5 dxe5", 60, -10, Motif::Centre,
       "Misses a chance to strike at the centre."},
      {"r5k1/pp4pp/8/8/8/6P1/PP3rBP/2R3RK w - -", "a3 Raf8 b4 h6", "Rcf1 Rxf1 Rxf1 b6", 300, 200,
       Motif::Activity, "Allows Raf8, which doubles rooks on the f-file."},
      {"8/8/4k3/8/8/4K3/4P3/8 w - -", "Kd3 Kd5 Ke3 Ke5", "Ke4 Kd6 Kf5", 500, 100, Motif::Activity,
       "Allows Kd5, which takes the opposition."},
  };
}

TEST(Reasons, NameTheMoveAndTheMeansThatWinMaterial) { expect_reasons(losses_of_material()); }
TEST(Reasons, TellMatesAndDraws) { expect_reasons(mates_and_draws()); }
TEST(Reasons, TellWhatAQuietMoveDoes) { expect_reasons(positional_errors()); }

TEST(Reasons, HaveACaseForEachMotif) {
  std::set<Motif> motifs;
  for (const auto& cases : {losses_of_material(), mates_and_draws(), positional_errors()}) {
    for (const Case& test : cases) motifs.insert(test.motif);
  }
  EXPECT_EQ(motifs.size(), static_cast<std::size_t>(Motif::Activity));
}

TEST(Reasons, SpeakOfTheBetterLineWithoutNamingItsMove) {
  expect_reasons({
      {"r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4KB2 w - -", "h3 Kd7 Bc4", "Nc7+ Kd7 Nxa8 Kc6 Bc4", 500, 50,
       Motif::Fork, "Misses winning the rook with a fork."},
      {"6k1/r4ppp/8/8/8/8/5PPP/3R2K1 w - -", "h3 h6", "Rd8#", mate_in(1), 0, Motif::BackRankMate,
       "Misses a back-rank mate in 1."},
      {"5k2/5P2/p1n3pp/1p1K4/2B3P1/1P4P1/8/8 w - -", "Bd3 Ne7+ Ke6 Nc6", "Kxc6 bxc4 bxc4 Kxf7 Kb6",
       700, 0, Motif::BadTrade, "Misses a trade into a won pawn ending."},
  });
}

TEST(Reasons, TellTheLargerOfWhatIsAllowedAndWhatIsMissed) {
  const Case pawn{"2r3k1/5pp1/7p/3n4/8/7P/2P2PP1/3R2K1 w - -",
                  "Kh2 Rxc2 Kg3 Nf6 Ra1 Kh7",
                  "Rxd5 Ra8 c4 Kh7",
                  100,
                  -500,
                  Motif::HangingPiece,
                  "Misses winning the knight."};
  const Case queen{"2r3k1/5pp1/7p/3n4/8/7P/1Q3PP1/3R2K1 w - -",
                   "Qc2 Rxc2 Kh2 Nf6 Kg3 Kh7",
                   "Rxd5 Ra8 Kh2 Kh7",
                   900,
                   -500,
                   Motif::HangingPiece,
                   "Leaves the queen hanging to Rxc2."};
  expect_reasons({pawn, queen});
  EXPECT_EQ(find_reason(error_of(queen)).motifs(),
            (std::vector<LineMotif>{{Motif::HangingPiece, false}, {Motif::HangingPiece, true}}));
}

TEST(Reasons, ListEveryMotifThatHolds) {
  const auto motifs = [](const Case& test) {
    std::vector<Motif> all;
    for (const LineMotif motif : find_reason(error_of(test)).motifs()) all.push_back(motif.motif);
    return all;
  };
  using enum Motif;
  EXPECT_EQ(motifs(losses_of_material()[1]), (std::vector{Fork, IgnoredThreat}));
  EXPECT_EQ(motifs({"6k1/4Pppp/8/8/8/8/r7/6K1 b - -", "Rb2 e8=Q#", "Ra8 Kf2", 900, mated_in(1)}),
            (std::vector{Mate, Promotion, IgnoredThreat}));
  EXPECT_EQ(motifs({"e4 c6 d4 d5 Nc3 dxe4 Nxe4 Nd7 Qe2", "Ngf6 Nd6#", "Ndf6 Nf3", 0, mated_in(1)}),
            (std::vector{Mate, Pin, IgnoredThreat}));
}

TEST(Reasons, DoNotBlameWhatIsLostInBothLines) {
  const std::string words =
      words_of(Case{"N7/pp1k1ppp/8/8/8/8/PP3PPP/4K3 w - -", "h4 Kc8 g4 Kb8 f4 Kxa8 h5",
                    "Kd2 Kc8 Kd3 Kb8 Kd4 Kxa8 Kd5", -500, -700});
  EXPECT_EQ(words.find("Loses"), std::string::npos) << words;
}

TEST(Reasons, DoNotMissAPieceThatTheMoveItselfTakes) {
  EXPECT_EQ(words_of(Case{"6k1/5pp1/1b5p/8/8/2N5/1P3PPP/2Kb4 w - -", "Kxd1 Bxf2 Ke2 Bd4 Kd3 Bb6 h3",
                          "Nxd1 Kf8 Kc2 Ke7 Kd3 Ke6", 150, 0}),
            "");
}

TEST(Reasons, DoNotMissAGainThatTheEvalDenies) {
  Case test{"6k1/5pp1/7p/3n4/8/8/5PPP/3B2K1 w - -", "h3 Kf8 Kf1", "Bb3 Kf8 Bxd5 Ke7 Kf1 f6", 300,
            0};
  EXPECT_TRUE(words_of(test).starts_with("Misses winning the knight"));
  test.before = -300;
  test.after = -600;
  EXPECT_EQ(words_of(test), "");
}

TEST(Reasons, DoNotOfferASmallThingForALargeLoss) {
  Case test = positional_errors()[2];
  test.after = -800;
  EXPECT_EQ(words_of(test), "");
}

TEST(Reasons, ArePositionalOnlyIfTheLossHangsOnThatMove) {
  Error error = error_of(positional_errors()[3]);
  error.after_other_reply.reset();
  EXPECT_TRUE(find_reason(error).awaits_other_reply);
  EXPECT_EQ(words_of(error), "");
  error.after_other_reply = error.after;
  EXPECT_FALSE(find_reason(error).awaits_other_reply);
  EXPECT_EQ(words_of(error), "");
}

TEST(Reasons, DoNotCreditAMoveWithWhatHappensLater) {
  // The pawns are doubled, but not by the reply.
  EXPECT_EQ(words_of(Case{"r5k1/pp3ppp/5n2/6B1/8/8/PP3PPP/2R3K1 b - -", "a6 g3 b6 Bxf6 gxf6 Kg2",
                          "Nd5 g3 h6", 0, -70}),
            "");
}

TEST(Reasons, CiteAPrincipleOnlyWhereItIsTheCause) {
  const auto principle = [](const Case& test) { return find_reason(error_of(test)).principle; };
  EXPECT_EQ(principle({"e4 e5 Nf3 Nc6 Bc4 Bc5", "Ke2 Nf6 d3 d6", "O-O Nf6 d3 d6", 30, -120}),
            Principle::CastleEarly);
  EXPECT_EQ(principle({"e4 e5", "Qg4 Nf6 Qg3 d6", "Nf3 Nc6", 30, -60}), Principle::NoEarlyQueen);
  // The king's move loses a piece, and that is all there is to say.
  EXPECT_EQ(
      principle({"e4 e5 Nf3 Nc6 Bc4 Nf6 d3 d5", "Ke2 dxc4 Re1 Be7", "exd5 Nxd5 O-O", 30, -500}),
      Principle::None);
}

Variation variation_of(const std::string& start, const std::string& line) {
  const Position position = position_of(start);
  return {position, Move{}, line_from(position, line)};
}

TEST(MaterialGain, LeavesOutTradesAndWhatIsGivenBack) {
  const auto gain = [](const std::string& game, const std::string& line) {
    return lasting_gain(variation_of(game, line), true);
  };
  EXPECT_EQ(gain("e4 e5 Nf3 Nc6 Bb5 a6", "Bxc6 dxc6 Nxe5 Qd4 Nf3 Qxe4+ Qe2").pawns, 0);
  // The line ends before the recapture.
  EXPECT_EQ(gain("e4 d5", "exd5").pawns, 0);
  EXPECT_EQ(name_of(gain("e4 e5 Nf3 a6", "Nxe5 d6 Nf3 Nf6")), "a pawn");
  EXPECT_EQ(name_of(gain("r3k3/1b6/8/3N4/8/8/8/4KB2 w - -", "Nc7+ Kd7 Nxa8 Bxa8")), "the exchange");
}

TEST(Sacrifices, AreOffersOfAPiece) {
  const auto acceptance = [](const std::string& text, const std::string& move) {
    const Position position = position_of(text);
    const Move played = line_from(position, move).front();
    const std::vector<Move> replies = acceptances_of(position, played);
    return replies.empty() ? "" : to_san(position.after(played), replies.front());
  };
  EXPECT_EQ(acceptance("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k -", "Qb8+"), "Nxb8");
  EXPECT_EQ(acceptance("e4 e5 Nf3 Nc6 Bb5 a6", "Bxc6"), "");
  EXPECT_EQ(acceptance("e4 e5", "f4"), "");
  EXPECT_EQ(acceptance("e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6", "Nxe5"), "Bxd1");
  // Of two forked rooks, one is lost in any case.
  EXPECT_EQ(acceptance("r3r1k1/2N2ppp/8/8/8/8/5PPP/6K1 b - -", "h6"), "");
}

TEST(Sacrifices, AreNotTradesNorTakenStraightBack) {
  const auto given = [](const std::string& start, const std::string& line) {
    return material_given(variation_of(start, line)).pawns;
  };
  EXPECT_EQ(given("e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5 Nxd5", "Nxf7 Kxf7 Qf3+ Ke6"), 2);
  EXPECT_EQ(given("e4 e5 Nf3 d6 Bc4 Bg4 Nc3 Nc6 h3 Bh5", "Nxe5 Nxe5 Qxh5 g6"), 0);
  // Two rooks go for the queen.
  EXPECT_EQ(given("r2r2k1/5pp1/7p/8/4q3/8/2Q2PPP/2R3K1 b - -", "Rac8 Qxc8 Rxc8 Rxc8+ Kh7"), 0);
}

TEST(Sacrifices, ArePraisedForWhatFollowsTheirAcceptance) {
  const Variation legal = variation_of("e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6", "Nxe5 Bxd1 Bxf7+ Ke7 Nd5#");
  EXPECT_EQ(praise_sacrifice(legal, mate_in(3)),
            "A sound sacrifice. It offers the queen: after Bxd1, Bxf7+ mates in 2.");
}

TEST(OnlyMoves, ArePraisedForWhatTheyDoOrForHowTheNextBestFails) {
  EXPECT_EQ(praise_only_move(error_of({"r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4KB2 w - -", "h3 Kd7 Bc4",
                                       "Nc7+ Kd7 Nxa8 Kc6 Bc4", 500, 50})),
            "The only move that keeps a winning position. It wins the rook with a fork.");
  EXPECT_EQ(praise_only_move(error_of(losses_of_material()[1])),
            "The only move that holds. h6, the next best, loses the rook to the fork Nc7+.");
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
