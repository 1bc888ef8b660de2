#include "pgn/plain_game.hpp"

#include <gtest/gtest.h>

#include <random>

#include "pgn/boundary.hpp"
#include "pgn/parser.hpp"
#include "support/vector_levels.hpp"

namespace warpmate::pgn {
namespace {

constexpr std::string_view kLichess =
    "[Event \"Rated game\"]\n[Site \"https://lichess.org/N3M42cNs\"]\n[White \"Åb\"]\n"
    "[Opening \"Vienna Game: Stanley Variation, Three Knights Variation, and more than a block\"]\n"
    "[A_name_of_more_than_16 \"\"]\n\n1. e4 { [%clk 0:03:00] } 1... e5?! { [%eval -0.3] } 2. O-O "
    "(2. O-O-O $2 { 1-0 in a game; or * }) Nf6# 0-1\n\n";
constexpr std::string_view kWrapped =
    "[Event \"?\"]\r\n[Result \"1/2-1/2\"]\r\n\r\n{First} e4 c5 2.Nf3 a6 3.d3 g6 4.g3 Bg7\r\n"
    "5.Bg2 b5 6.O-O Bb7 7.c3 {over two\r\nlines} e5 8.a8=Q+  1/2-1/2\r\n\r\n\r\n";
constexpr std::string_view kEmpty = "[Event \"a\"]\n*\n\n";

std::string with_sequel(std::string_view game) {
  return std::string(game).append(kLichess).append(kWrapped);
}

std::string damaged(std::string_view game, std::mt19937& random) {
  const std::vector<std::string_view> slips{"{",
                                            "}",
                                            "(",
                                            ")",
                                            "[",
                                            "]",
                                            "\"",
                                            "\\",
                                            ";",
                                            "\n",
                                            "\r",
                                            "\n\n",
                                            " ",
                                            "\n%",
                                            "*",
                                            " 1-0 ",
                                            " 1:0 ",
                                            " ½ ",
                                            "O-O",
                                            "-K",
                                            " 1F-0F ",
                                            " P-K4 ",
                                            " +-+ ",
                                            " --+ ",
                                            " 1/2 ",
                                            " 0-1\n\n",
                                            " 0.5-0.5 ",
                                            "e. p.",
                                            "\xEF\xBB\xBF",
                                            "\n[event \"b\"]\n",
                                            "[White \"c\"]\n",
                                            "{\n[Event \"d\"]\n{",
                                            "\n\n[Site \"e\"]\n"};
  std::string text(game);
  for (unsigned slip = random() % 3; slip < 3 && !text.empty(); ++slip) {
    std::size_t at = random() % text.size();
    if (random() % 2 == 0) at = std::min(text.find_first_of(" \n", at), text.size() - 1) + 1;
    random() % 4 == 0 ? text.erase(at, 1 + random() % 4)
                      : text.insert(at, slips[random() % slips.size()]);
  }
  return text;
}

/// Each tag as the parser has it when it asks whether the game is wanted.
std::vector<std::string_view> parsed_tags(const Record& record) {
  Diagnostics diagnostics;
  const Game game = parse_game(record, {.wants = [](const Game&) { return false; }}, diagnostics);
  EXPECT_TRUE(game.is_unwanted) << record.text;
  std::vector<std::string_view> texts;
  for (const Tag& tag : game.tags) texts.insert(texts.end(), {tag.name, tag.value});
  return texts;
}

TEST(PlainGame, IsWhatTheUsualProgramsWrite) {
  for (const std::string_view game : {kLichess, kWrapped, kEmpty}) {
    PlainGame plain;
    const std::string text = with_sequel(game);
    ASSERT_EQ(scan_plain_game(text, plain), Layout::Plain) << game;
    EXPECT_EQ(trim(plain.text), trim(game));
    for (std::size_t size = 0; size < plain.text.size(); ++size)
      ASSERT_EQ(scan_plain_game(text.substr(0, size), plain), Layout::OutOfView);
  }
}

TEST(PlainGame, HasTheEndAndTheTagsThatTheGeneralWayFinds) {
  constexpr int kRounds = 30'000;
  std::mt19937 random(1886);
  int plain_games = 0;
  for (int round = 0; round < kRounds; ++round) {
    const std::string text =
        with_sequel(damaged(std::array{kLichess, kWrapped, kEmpty}[round % 3], random));
    PlainGame plain;
    if (scan_plain_game(text, plain, testing::draw_vector_level(random)) != Layout::Plain) continue;
    ++plain_games;
    ASSERT_EQ(find_boundary(text, true, true).end, plain.text.size()) << text;
    std::vector<std::string_view> tags;
    for (const Tag& tag : plain.header.tags) tags.insert(tags.end(), {tag.name, tag.value});
    Record record;
    record.text = plain.text;
    ASSERT_EQ(tags, parsed_tags(record)) << text;
  }
  EXPECT_GT(plain_games, kRounds / 10);
  EXPECT_LT(plain_games, kRounds / 2);
}

}  // namespace
}  // namespace warpmate::pgn
