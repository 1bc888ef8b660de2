// The quick ways through plain movetext agree with the general ones, on right and wrong input.
#include <gtest/gtest.h>

#include <random>

#include "game/plain_moves.hpp"
#include "pgn/plain_words.hpp"
#include "support/positions.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

TEST(PlainWords, AreThoseOfTheLexer) {
  const std::vector<std::string_view> common{"e4 ", "Nxf3+ ", "12. ", "7...", "Rad1\n", "b5\r\n"};
  const std::vector<std::string_view> rare{"O-O", "1-0",  "0",  "+",    "#",   ".",
                                           " ",   "{",    "$1", "e.p.", "e8Q", "Z0",
                                           "x",   "\xC2", "ep", "\x1A", "%",   "9"};
  std::mt19937 random(1);
  std::size_t taken = 0;
  for (int round = 0; round < 100'000; ++round) {
    std::string text;
    for (std::size_t parts = random() % 40; parts > 0; --parts) {
      const auto& choice = random() % 8 == 0 ? rare : common;
      text += choice[random() % choice.size()];
    }
    std::vector<pgn::Token> tokens;
    const std::size_t passed = pgn::take_plain_words(text, tokens, random() % 40);
    pgn::Lexer lexer(text, false);
    for (const pgn::Token& token : tokens) {
      pgn::Lexeme lexeme = lexer.next(pgn::Section::Moves);
      while (lexeme.kind == pgn::Lexeme::Kind::Filler) lexeme = lexer.next(pgn::Section::Moves);
      ASSERT_EQ(lexeme.kind, pgn::Lexeme::Kind::Word) << text;
      ASSERT_EQ(lexeme.text, token.text) << text;
    }
    ASSERT_EQ(lexer.offset(), passed) << text;
    taken += tokens.size();
  }
  EXPECT_GT(taken, 100'000U);
}

/// Every text that names a man, perhaps its file, a square, and each pair of marks.
std::vector<std::string> spellings() {
  std::vector<std::string> texts;
  for (const std::string_view man :
       {"", "a", "b", "e", "h", "N", "Nb", "N1", "B", "R", "Ra", "Q", "K"}) {
    for (int square = 0; square < Square::kCount; ++square) {
      for (int marks = 0; marks < 4; ++marks) {
        std::string& text = texts.emplace_back(man).append(marks % 2, 'x');
        text += {static_cast<char>('a' + square % 8), static_cast<char>('1' + square / 8)};
        text.append(marks / 2, '+');
      }
    }
  }
  return texts;
}

TEST(PlainMoves, AreLegalAndRightlyMarked) {
  const std::vector<std::string> texts = spellings();
  std::size_t played = 0;
  for (const PlayedGame& game : testing::random_games(60, 100)) {
    for (const Position& position : game.positions) {
      for (const std::string& text : texts) {
        std::array<char, 16> padded{};
        pgn::Token token{{padded.data(), text.copy(padded.data(), 8)}, pgn::Token::Kind::Move};
        Key key = 0;
        const PlainRun run = play_plain_moves(position, {&token, 1}, {padded.end(), false}, &key);
        if (run.count == 0) continue;
        ++played;
        const ResolvedSan general = parse_san(text, position);
        ASSERT_EQ(general.error, SanError::None) << text << " in " << to_fen(position);
        ASSERT_EQ(token.move, general.move.bits()) << text << " in " << to_fen(position);
        ASSERT_EQ(run.position, position.after(general.move));
        ASSERT_EQ(key, position.key());
        ASSERT_EQ(read_san(text).san.mark, check_mark_of(run.position)) << to_fen(position);
        ASSERT_EQ(read_san(text).san.captures, position.is_capture(general.move));
      }
    }
  }
  EXPECT_GT(played, 50'000U);
}

}  // namespace
}  // namespace warpmate
