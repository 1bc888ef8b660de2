#include "pgn/splitter.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <random>
#include <sstream>

#include "game/checked_game.hpp"
#include "io/paths.hpp"
#include "report/pgn/annotated_pgn.hpp"
#include "support/trickle.hpp"

namespace warpmate {
namespace {

using testing::split;

std::vector<std::string> texts_of(std::string_view text) {
  std::vector<std::string> texts;
  for (const pgn::Record& record : split(text)) texts.emplace_back(pgn::trim(record.text));
  return texts;
}

std::vector<std::string> messy_files() {
  const std::vector<std::string> folder{WARPMATE_SOURCE_DIR "/tests/data/messy"};
  const std::vector<std::string_view> suffixes{".pgn"};
  std::vector<std::string> texts;
  for (const std::string& path : io::expand_inputs(folder, suffixes)) {
    texts.push_back((std::ostringstream() << std::ifstream(path).rdbuf()).str());
  }
  return texts;
}

using Texts = std::vector<std::string>;

TEST(Splitter, GivesTheSameRecordsHoweverTheBytesArrive) {
  std::string text;
  std::size_t nul_bytes = 0;
  for (const std::string& file : messy_files()) {
    text += file;
    // Half of a game is lost, or nothing between two.
    if (++nul_bytes % 3 == 0)
      text += file.substr(0, file.size() / 2) + std::string(nul_bytes, '\0');
    if (nul_bytes % 7 == 0) text += std::string(nul_bytes, '\0') + file.substr(file.size() / 2);
  }
  const std::vector<pgn::Record> whole = split(text);
  ASSERT_GT(whole.size(), 200U);
  for (const std::size_t step : {1, 7, 333}) {
    const std::vector<pgn::Record> records = split(text, step);
    ASSERT_EQ(records.size(), whole.size());
    for (std::size_t i = 0; i < whole.size(); ++i) {
      ASSERT_EQ(pgn::trim(records[i].text), pgn::trim(whole[i].text));
      ASSERT_EQ(records[i].start.line, whole[i].start.line);
      ASSERT_EQ(records[i].nul_bytes_after, whole[i].nul_bytes_after);
      ASSERT_EQ(records[i].text.find(io::kNulStretch), std::string::npos);
    }
  }
}

TEST(Splitter, EndsAnUnclosedCommentAtTheNextTags) {
  EXPECT_EQ(texts_of("1. e4 {open\n[Event \"b\"]\n1. d4 {closed} *"),
            (Texts{"1. e4 {open", "[Event \"b\"]\n1. d4 {closed} *"}));
  EXPECT_EQ(texts_of("1. e4 {open\n[Event \"b\"]\n1. d4 *"),
            (Texts{"1. e4 {open", "[Event \"b\"]\n1. d4 *"}));
}

TEST(Splitter, SharesOutCommentsBetweenGamesAtTheBlankLine) {
  EXPECT_EQ(texts_of("1. e4 1-0 {resigned}\n\n{next round}\n1. d4 *\n\n; the end"),
            (Texts{"1. e4 1-0 {resigned}", "{next round}\n1. d4 *\n\n; the end"}));
  EXPECT_TRUE(texts_of("{only a comment}\n").empty());
}

TEST(Splitter, TellsAQuotedResultFromAnUnclosedVariation) {
  EXPECT_EQ(texts_of("1. e4 (1. d4 1-0 {1858}) e5 *").size(), 1U);
  EXPECT_EQ(texts_of("1. e4 (1. d4 1-0\n1. c4 *").size(), 2U);
}

/// The annotation of one record, with a blunder and an eval on every move; empty if it is invalid.
std::string annotated(const pgn::Record& record) {
  CheckedGame game;
  game.record = record;
  check(game);
  std::string out;
  if (game.status != GameStatus::Ok) return out;
  GameNotes notes{Eval{}, {}, 0};
  for (const Move move : game.moves)
    notes.moves.push_back({Eval{}, Judgement::Blunder, {move}, false, {.mark = Mark::Blunder}});
  add_notes(game, notes, "test");
  write_converted(out, game, Notation::San);
  return out;
}

std::string damaged(std::string text, std::mt19937& random) {
  const std::vector<std::string_view> slips{"{",           "}",    "(",    ")",     "[",
                                            "\"",          "\\",   ";",    "\n",    "\r",
                                            "$2",          "!?",   "\n%",  " 1-0 ", "{[%eval 1]}",
                                            "{[%wm 4,1]}", " -- ", "\xE2", " () ",  "{[%clk 1]}"};
  for (int slip = 0; slip < 4; ++slip) {
    const std::size_t at = random() % (text.size() + 1);
    text.insert(std::min(random() % 2 == 0 ? at : text.find(' ', at), text.size()),
                slips[random() % slips.size()]);
  }
  return text;
}

TEST(DamagedText, IsRefusedOrAnnotatedToAFixedPoint) {
  std::mt19937 random(1852);
  int valid = 0;
  for (const std::string& file : messy_files()) {
    for (int round = 0; round < 100; ++round) {
      for (const pgn::Record& record : split(damaged(file, random), 4096)) {
        const std::string once = annotated(record);
        if (once.empty()) continue;
        ++valid;
        const std::vector<pgn::Record> again = split(once, 4096);
        ASSERT_EQ(again.size(), 1U) << record.text;
        ASSERT_EQ(annotated(again.front()), once) << record.text;
      }
    }
  }
  EXPECT_GT(valid, 5000);
}

}  // namespace
}  // namespace warpmate
