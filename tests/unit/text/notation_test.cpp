#include <gtest/gtest.h>

#include <random>

#include "warpmate/chess/movegen.hpp"
#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/san.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate {
namespace {

Position position_of(std::string_view fen) {
  const ParsedFen parsed = parse_fen(fen);
  EXPECT_TRUE(parsed.ok()) << fen;
  return parsed.position;
}

/// The positions of seeded random games, from starts that are rich in special moves.
std::vector<Position> random_positions() {
  std::mt19937 random(1851);
  std::vector<Position> positions;
  for (const std::string_view fen :
       {kStartFen, std::string_view("r3k2r/pP4Pp/8/2p2p2/1P2P1P1/8/Pp4pP/R3K2R w KQkq - 0 1"),
        std::string_view("1r2kr1r/pppppppp/8/8/8/8/PPPPPPPP/RR3KR1 w GBfb - 0 1"),
        std::string_view("k7/pp6/8/8/1Q4Q1/2N1N3/2N1N3/1Q2K1Q1 w - - 0 1")}) {
    for (int game = 0; game < 20; ++game) {
      Position position = position_of(fen);
      for (int ply = 0; ply < 80; ++ply) {
        positions.push_back(position);
        const MoveList moves(position);
        if (moves.empty()) break;
        position = position.after(moves[static_cast<int>(random() % moves.size())]);
      }
    }
  }
  return positions;
}

TEST(Moves, AreSeveralJustWhereTheListSaysSo) {
  for (const Position& position : random_positions())
    EXPECT_EQ(has_several_legal_moves(position), MoveList(position).size() > 1) << to_fen(position);
  // Both pawns are pinned, and the king has only c1.
  EXPECT_FALSE(has_several_legal_moves(position_of("7k/8/8/b7/b5b1/8/2P1P3/3K4 w - - 0 1")));
}

TEST(Fen, RoundTrips) {
  for (const Position& position : random_positions()) {
    const ParsedFen parsed = parse_fen(to_fen(position));
    ASSERT_TRUE(parsed.ok() && parsed.position == position) << to_fen(position);
  }
}

TEST(San, RoundTripsAsDoesUci) {
  for (const Position& position : random_positions()) {
    for (const Move move : MoveList(position)) {
      const std::string san = to_san(position, move);
      ASSERT_TRUE(parse_san(san, position).move == move) << to_fen(position) << ' ' << san;
      ASSERT_TRUE(parse_uci(to_uci(move), position).move == move) << to_fen(position) << ' ' << san;
      ASSERT_TRUE(parse_uci(to_uci(move, true), position).move == move) << san;
    }
  }
}

TEST(San, ResolvesOnlyWhatTheGeneratorLists) {
  for (const Position& position : random_positions()) {
    const MoveList moves(position);
    for (Bitboard men = position.ours(); men != 0;) {
      const Bitboard origin = bit(pop_square(men));
      for (int to = 0; to < Square::kCount; ++to) {
        const ResolvedSan resolved =
            resolve({.piece = PieceType::None, .origins = origin, .to = Square(to)}, position);
        ASSERT_TRUE(resolved.error != SanError::None || moves.contains(resolved.move))
            << to_fen(position) << ' ' << to_uci(resolved.move);
      }
    }
  }
}

TEST(San, NamesEachError) {
  const Position position = position_of("4r1k1/P7/8/8/1b6/2N2N2/8/RN2K2R w K - 0 1");
  const Position quiet = position_of("6k1/P7/8/8/1b6/2N2N2/8/RN2K2R w K - 0 1");
  EXPECT_EQ(parse_san("O-O", position).error, SanError::CastlingPrevented);
  EXPECT_EQ(parse_san("--", position).error, SanError::NullMoveInCheck);
  const std::vector<std::pair<std::string_view, SanError>> cases{
      {"hello", SanError::Malformed},        {"Nf9", SanError::BadSquare},
      {"a8=K", SanError::BadPromotionPiece}, {"Qe2", SanError::Unreachable},
      {"Nd5", SanError::KingLeftInCheck},    {"Nd2", SanError::Ambiguous},
      {"a8", SanError::MissingPromotion},    {"Rh8=Q", SanError::NeedlessPromotion},
      {"O-O-O", SanError::NoCastlingRight},  {"", SanError::Malformed}};
  for (const auto& [text, error] : cases) EXPECT_EQ(parse_san(text, quiet).error, error) << text;
}

TEST(San, ReadsOtherSpellingsAndWritesOne) {
  const Position position = position_of("6k1/P7/8/3pP3/8/5N2/8/4K2R w K d6 0 1");
  const std::vector<std::pair<std::string_view, std::string_view>> cases{
      {"0-0", "O-O"},    {"O–O", "O-O"},   {"e1g1", "O-O"},      {"♘d4", "Nd4"},
      {"Nf3-d4", "Nd4"}, {"a8q", "a8=Q+"}, {"exd6e.p.", "exd6"}, {"e5×d6", "exd6"}};
  for (const auto& [text, canonical] : cases) {
    EXPECT_EQ(to_san(position, parse_san(text, position).move), canonical) << text;
  }
}

TEST(Uci, NamesEachError) {
  const Position position = position_of("6k1/P7/8/8/8/8/8/4K3 w - - 0 1");
  EXPECT_EQ(parse_uci("e1", position).error, UciError::Malformed);
  EXPECT_EQ(parse_uci("a7a8k", position).error, UciError::Malformed);
  EXPECT_EQ(parse_uci("a7a8", position).error, UciError::MissingPromotion);
  EXPECT_EQ(parse_uci("e1e3", position).error, UciError::Illegal);
}

TEST(Fen, NamesEachError) {
  const std::vector<std::pair<std::string_view, FenError>> cases{
      {"4k3/8/8/8/8/8/8/4K3 w", FenError::TooFewFields},
      {"4k3/8/8/8/8/8/8/4K3 w - - 0 1 2", FenError::TooManyFields},
      {"4k3/8/8/8/8/8/4K3 w - -", FenError::RankCount},
      {"4k4/8/8/8/8/8/8/4K3 w - -", FenError::RankWidth},
      {"4k3/8/8/8/8/8/8/4KX2 w - -", FenError::UnknownPiece},
      {"4k3/8/8/8/8/8/8/4K3 x - -", FenError::BadSideToMove},
      {"4k3/8/8/8/8/8/8/4K3 w Z -", FenError::BadCastling},
      {"4k3/8/8/8/8/8/8/4K3 w - e9", FenError::BadEnPassant},
      {"4k3/8/8/8/8/8/8/4K3 w - - -1 1", FenError::BadHalfmoveClock},
      {"4k3/8/8/8/8/8/8/4K3 w - - 0 99999", FenError::BadMoveNumber},
      {"8/8/8/8/8/8/8/4K3 w - -", FenError::KingCount},
      {"4k3/8/8/8/8/8/8/P3K3 w - -", FenError::PawnOnBackRank},
      {"4k3/8/8/8/8/8/4R3/4K3 w - -", FenError::OpponentInCheck}};
  for (const auto& [fen, error] : cases) EXPECT_EQ(parse_fen(fen).error, error) << fen;
}

TEST(Fen, WarnsOfOddButPlayablePositions) {
  const std::vector<std::pair<std::string_view, FenWarning>> cases{
      {"4k3/8/8/8/8/8/8/3K3R w K -", FenWarning::DroppedCastlingRights},
      {"4k3/8/8/8/8/8/8/4K3 w - e6", FenWarning::DroppedEnPassant},
      {"4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -", FenWarning::TooManyMen},
      {"4k3/8/8/8/8/3n1n2/8/4K3 w - -", FenWarning::ImpossibleCheck}};
  for (const auto& [fen, warning] : cases) {
    EXPECT_EQ(parse_fen(fen, CastlingRules::Inferred).warnings, std::vector{warning}) << fen;
  }
  EXPECT_TRUE(has_chess960_rights(position_of("4k3/8/8/8/8/8/8/3K3R w K -")));
}

}  // namespace
}  // namespace warpmate
