// The quick ways through plain movetext agree with the general ones, on right and wrong input.
#include <gtest/gtest.h>

#include <random>

#include "game/plain_moves.hpp"
#include "pgn/plain_words.hpp"
#include "pgn/text.hpp"
#include "support/positions.hpp"
#include "support/vector_levels.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

std::string random_movetext(std::mt19937& random) {
  static const std::vector<std::string_view> common{"e4 ",
                                                    "Nxf3+ ",
                                                    "12. ",
                                                    "7...",
                                                    "Rad1\n",
                                                    "b5\r\n",
                                                    "{ [%clk 0:01:00] } ",
                                                    "Bd7?! ",
                                                    "O-O ",
                                                    "Qe8# ",
                                                    "e8=Q+!{a}",
                                                    "{ Mistake. Qd5 was best. } "};
  static const std::vector<std::string_view> rare{
      "O-O", "1-0",  "0",  "+",    "#", ".",  " ", "{",  "$1",       "e.p.",    "e8Q",    "Z0",
      "x",   "\xC2", "ep", "\x1A", "%", "9",  "}", "\"", "\n[A \"",  "{} ",     "{a{b} ", "!",
      "?",   "??",   "-",  "=",    "N", "e4", "(", "/",  "{[%cut]}", "0.5-0.5", {"\0", 1}};
  // A few texts are clean, and longer than what is looked at in one go.
  const bool is_long = random() % 200 == 0;
  const unsigned rarity = is_long ? 1000 : 2 + random() % 20;
  std::string text;
  for (std::size_t parts = random() % (is_long ? 2000 : 40); parts > 0; --parts) {
    const auto& choice = random() % rarity == 0 ? rare : common;
    text += choice[random() % choice.size()];
  }
  return text;
}

/// What the parser makes of the next lexeme that is no filler, if that is a plain token.
std::optional<pgn::Token> next_token(pgn::Lexer& lexer) {
  using Kind = pgn::Lexeme::Kind;
  pgn::Lexeme lexeme = lexer.next(pgn::Section::Moves);
  while (lexeme.kind == Kind::Filler) lexeme = lexer.next(pgn::Section::Moves);
  const std::string_view text = lexeme.text;
  if (lexeme.kind == Kind::Word) return pgn::Token{text, pgn::Token::Kind::Move};
  if (lexeme.kind == Kind::Comment && !pgn::ends_with_cut_mark(text))
    return pgn::Token{text.substr(1, text.size() - 2), pgn::Token::Kind::Comment};
  const auto glyph = lexeme.kind == Kind::Glyph ? pgn::read_glyph(text) : std::nullopt;
  return glyph ? std::optional(pgn::Token{text, pgn::Token::Kind::Glyph, *glyph}) : std::nullopt;
}

TEST(PlainWords, AreThoseOfTheLexer) {
  std::mt19937 random(1);
  std::size_t taken = 0;
  for (int round = 0; round < 100'000; ++round) {
    const std::string text = random_movetext(random);
    const std::size_t most_moves = random() % 2 == 0 ? random() % 40 : 1000;
    std::vector<pgn::Token> tokens;
    const auto [passed, moves] =
        pgn::take_plain_words(text, tokens, most_moves, testing::draw_vector_level(random));
    ASSERT_LE(moves, most_moves);
    ASSERT_EQ(static_cast<std::ptrdiff_t>(moves),
              std::ranges::count(tokens, pgn::Token::Kind::Move, &pgn::Token::kind));
    pgn::Lexer lexer(text, false, round % 2 == 0 ? pgn::Braces::Flat : pgn::Braces::Nested);
    for (const pgn::Token& token : tokens) {
      const std::optional<pgn::Token> general = next_token(lexer);
      ASSERT_TRUE(general && general->kind == token.kind && general->glyph == token.glyph &&
                  general->text == token.text)
          << token.text << " in " << text;
    }
    ASSERT_EQ(lexer.offset(), passed) << text;
    taken += tokens.size();
  }
  EXPECT_GT(taken, 500'000U);
}

TEST(Place, CountsEachKindOfLineEndOnce) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string text(random() % 200, ' ');
    for (char& c : text) c = std::string_view("\r\nab")[random() % 4];
    std::uint64_t line = 1;
    for (std::size_t at = 0; (at = pgn::find_line_end(text, at)) < text.size(); ++line)
      at = pgn::pass_line_end(text, at);
    ASSERT_EQ(pgn::Place{}.after(text).line, line) << text;
  }
}

/// Every text that names a man, perhaps its file, a square, and each pair of marks.
std::vector<std::string> spellings() {
  std::vector<std::string> texts{"O-O", "O-O+", "O-O-O", "O-O-O+"};
  for (const std::string_view man :
       {"", "P", "a", "b", "e", "h", "N", "Nb", "N1", "B", "R", "Ra", "Q", "K"}) {
    for (int square = 0; square < Square::kCount; ++square) {
      for (int marks = 0; marks < 4; ++marks) {
        std::string& text = texts.emplace_back(man);
        if (marks % 2 != 0) text += 'x';
        text += {static_cast<char>('a' + square % 8), static_cast<char>('1' + square / 8)};
        if (marks >= 2) text += '+';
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
        const PlainRun run =
            play_plain_moves(position, {&token, 1}, {padded.end(), false}, nullptr);
        if (run.tokens == 0) continue;
        ++played;
        const ResolvedSan general = parse_san(text, position);
        ASSERT_EQ(general.error, SanError::None) << text << " in " << to_fen(position);
        ASSERT_EQ(token.move, general.move.bits()) << text << " in " << to_fen(position);
        ASSERT_EQ(run.position, position.after(general.move));
        ASSERT_EQ(read_san(text).san.mark, check_mark_of(run.position)) << to_fen(position);
        ASSERT_EQ(read_san(text).san.captures, position.is_capture(general.move));
      }
    }
  }
  EXPECT_GT(played, 50'000U);
}

/// Castling and double steps are drawn often, and so are the moves that lose a right to castle.
Move draw_move(const Position& position, std::mt19937& random) {
  const MoveList legal(position);
  std::vector<Move> moves;
  for (const Move move : legal) {
    const bool opens_back_rank =
        contains(kBackRanks & position.ours() & position.plane(1), move.from());
    moves.insert(moves.end(), move.is_castling() ? 20 : opens_back_rank ? 4 : 1, move);
  }
  return moves.empty() ? Move{} : moves[random() % moves.size()];
}

TEST(PlainMoves, RunsEndInThePositionsOfTheRules) {
  const std::vector<std::string> tried{"O-O", "O-O-O", "Ke2", "Nd5"};
  std::mt19937 random(1);
  std::size_t played = 0;
  std::size_t castlings = 0;
  for (int round = 0; round < 4000; ++round) {
    const auto* const fen = round % 2 == 0
                                ? "r3k2r/pp1bnppp/8/8/8/8/PP1BNPPP/R3K2R b KQkq - 7 9"
                                : "rn2k1r1/p1p1p1pp/8/8/8/8/PP1P1P1P/RN2K1R1 w AGag - 0 1";
    std::vector<Position> positions{round % 3 == 0 ? Position::start() : parse_fen(fen).position};
    std::vector<Move> moves;
    std::vector<std::string> words;
    for (std::size_t plies = random() % 60; plies > 0; --plies) {
      const Move move = draw_move(positions.back(), random);
      if (move.is_null()) break;
      words.push_back(to_san(positions.back(), moves.emplace_back(move)));
      positions.push_back(positions.back().after(move));
    }
    // Most often this one is illegal, and then the run must stop before it.
    words.push_back(tried[random() % tried.size()]);
    if (const ResolvedSan last = parse_san(words.back(), positions.back());
        last.error == SanError::None)
      positions.push_back(positions.back().after(moves.emplace_back(last.move)));
    std::string text;
    for (const std::string& word : words) text += (word + "        ").substr(0, 8);
    std::vector<pgn::Token> tokens;
    for (std::size_t i = 0; i < words.size(); ++i) {
      tokens.push_back({{&text[8 * i], words[i].size()}, pgn::Token::Kind::Move});
      tokens.push_back({"", pgn::Token::Kind::Comment});
    }
    std::vector<Move> line;
    const PlainRun run =
        play_plain_moves(positions[0], tokens, {&*text.rbegin() + 1, false}, &line);
    if (line.empty()) continue;
    ASSERT_LE(line.size(), moves.size()) << text;
    ASSERT_TRUE(std::equal(line.begin(), line.end(), moves.begin())) << text;
    ASSERT_EQ(run.tokens, 2 * line.size() - 1) << text;
    ASSERT_EQ(run.position, positions[line.size()]) << text;
    ASSERT_EQ(run.before_last_move, positions[line.size() - 1]) << text;
    played += line.size();
    castlings += std::ranges::count_if(line, &Move::is_castling);
  }
  EXPECT_GT(played, 80'000U);
  EXPECT_GT(castlings, 1000U);
}

}  // namespace
}  // namespace warpmate
