// The quick ways through descriptive notation agree with the general ones.
#include "notation/descriptive.hpp"

#include <gtest/gtest.h>

#include <random>

#include "game/descriptive_line.hpp"
#include "support/positions.hpp"

namespace warpmate {
namespace {

/// Most often a move, and otherwise a near miss.
std::string random_descriptive_word(std::mt19937& random) {
  const auto draw = [&](std::initializer_list<const char*> choices) {
    return std::string(choices.begin()[random() % choices.size()]);
  };
  const auto piece = [&] {
    std::string name = random() % 4 == 0 ? draw({"Q", "K", "R", "B", "QB"}) : "";
    name += draw({"P", "P", "N", "B", "R", "Q", "K", "Kt"});
    return name + (random() % 8 == 0 ? draw({"(4)", "(Q)", "/Q", "/2", "(B3)", "."}) : "");
  };
  if (random() % 5 == 0) {
    return draw({"12.", "3",  "O-O", "O-O-O", "0-0",   "1-0",     "{a}", "(",
                 "(Q)", "=Q", "ch",  "mate",  "e.p.",  "Castles", "KR",  "Resigns",
                 "--",  "-",  "x",   "sq",    "Q-her", "$1",      "*"});
  }
  std::string word = piece();
  if (random() % 2 == 0) {
    word += "x" + piece();
  } else {
    word += "-" + draw({"R", "N", "B", "Q", "K", "QR", "KB"});
    word += draw({"1", "2", "3", "4", "5", "6", "7", "8", "", "sq"});
  }
  return word + (random() % 5 == 0 ? draw({"ch", "ch", "+", "#", "ep", "(Q)", "Q", "!", ","}) : "");
}

TEST(DescriptiveWords, EndWhereTheGeneralReaderEndsThem) {
  const std::array<std::string_view, 6> blanks{" ", " ", " ", "\n", "\r\n", "  "};
  std::mt19937 random(1);
  int moves = 0;
  for (int round = 0; round < 50'000; ++round) {
    const std::string word = random_descriptive_word(random);
    ASSERT_EQ(recall_descriptive(word), read_descriptive(word)) << word;
    std::string text = word;
    for (unsigned words = random() % 8; words > 0; --words) {
      text += blanks[random() % blanks.size()];
      text += random_descriptive_word(random);
    }
    const std::optional<Descriptive> general = read_descriptive(text);
    ASSERT_EQ(descriptive_length(text), general ? general->length : 0) << text;
    moves += general ? 1 : 0;
  }
  EXPECT_GT(moves, 20'000);
}

std::vector<std::uint32_t> generated_fits(const Descriptive& text, const Position& position) {
  const Bitboard squares = position.side_to_move() == Color::White
                               ? text.mover.squares
                               : reverse_bytes(text.mover.squares);
  std::vector<std::uint32_t> moves;
  for (const Move move : MoveList(position, position.men(text.mover.type) & squares)) {
    if (fits(text, position, move)) moves.push_back(move.bits());
  }
  return moves;
}

TEST(DescriptiveMoves, AreThoseOfTheGeneratorThatFit) {
  std::mt19937 random(1);
  std::vector<Descriptive> texts;
  while (texts.size() < 600) {
    const std::optional<Descriptive> text = read_descriptive(random_descriptive_word(random));
    if (text && text->mover.type != PieceType::None) texts.push_back(*text);
  }
  std::size_t found = 0;
  for (const PlayedGame& game : testing::random_games(40, 80)) {
    for (const Position& position : game.positions) {
      for (const Descriptive& text : texts) {
        std::vector<std::uint32_t> moves;
        for (const auto& reading : DescriptiveBoard(position).readings(text))
          moves.push_back(reading.move.bits());
        ASSERT_TRUE(std::ranges::is_permutation(moves, generated_fits(text, position)))
            << to_fen(position);
        found += moves.size();
      }
    }
  }
  EXPECT_GT(found, 20'000U);
}

TEST(DescriptiveMoves, FitTheirNamesWithoutStrain) {
  for (const PlayedGame& game : testing::random_games(100, 80)) {
    for (const Position& position : game.positions) {
      const DescriptiveBoard board(position);
      for (const Move move : MoveList(position)) {
        const std::string name = board.name_of(move);
        const auto readings = board.readings(read_descriptive(name).value_or(Descriptive{}));
        ASSERT_TRUE(readings.has_clear_first() && readings[0].move == move)
            << name << " in " << to_fen(position);
      }
    }
  }
}

/// With a slip, one move loses its first letter, or claims a mate.
std::vector<std::string> descriptive_names(const PlayedGame& game,
                                           std::optional<std::size_t> slip) {
  std::vector<std::string> names;
  DescriptiveBoard board(game.positions[0]);
  for (const Move move : game.moves) {
    names.push_back(board.name_of(move));
    board = board.after(move);
  }
  if (slip && !names.empty()) {
    std::string& name = names[*slip / 2 % names.size()];
    name = *slip % 2 == 0 ? name.substr(1) : name + " mate";
  }
  return names;
}

TEST(DescriptiveMoves, AreReadBackAsTheSearchReadsThem) {
  std::mt19937 random(1);
  for (const PlayedGame& game : testing::random_games(600, 60)) {
    const auto slip = random() % 2 == 0 ? std::optional<std::size_t>(random()) : std::nullopt;
    const std::vector<std::string> names = descriptive_names(game, slip);
    std::vector<pgn::Token> tokens;
    tokens.reserve(names.size());
    for (const std::string& name : names) tokens.push_back({name, pgn::Token::Kind::Move});
    const std::vector<pgn::Token*> moves = pgn::moves_of_line(tokens);
    const LineReading line = read_descriptive_line(game.positions[0], moves);
    const LineReading searched = search_descriptive_line(game.positions[0], moves);
    ASSERT_TRUE(line.moves == searched.moves && (slip || line.moves == game.moves))
        << to_fen(game.positions.back());
    ASSERT_EQ(line.failure.has_value(), searched.failure.has_value());
    ASSERT_EQ(line.warnings.size(), searched.warnings.size());
  }
}

}  // namespace
}  // namespace warpmate
