#include "game/facts/plain_commands.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "game/checked_game.hpp"
#include "game/facts/clocks.hpp"
#include "game/facts/evals.hpp"

namespace warpmate {
namespace {

/// The word in front leaves the comment to the general parser.
std::optional<double> general_clock(const std::string& comment) {
  CheckedGame game;
  game.record.text = "1. e4 {word " + comment + "} *";
  check(game);
  const std::optional<FirstClock> clock = first_clock(game.written);
  return clock ? std::optional(clock->seconds) : std::nullopt;
}

bool is_plain_and_right(const std::string& comment) {
  const PlainCommands plain(comment);
  if (!plain.is_plain) return false;
  const std::optional<Eval> eval = find_eval(comment);
  EXPECT_EQ(eval ? std::optional(eval->value) : std::nullopt, plain.centipawns) << comment;
  EXPECT_FALSE(eval && eval->is_mate()) << comment;
  EXPECT_EQ(general_clock(comment), plain.seconds) << comment;
  return true;
}

TEST(PlainCommands, ReadEveryEvalAsTheGeneralParserDoes) {
  for (int centipawns = -9999; centipawns <= 9999; ++centipawns) {
    const int decimals = centipawns % 20 == 0 ? 1 : 2;
    const std::string comment = fmt::format(" [%eval {:.{}f}] ", centipawns / 100.0, decimals);
    ASSERT_EQ(PlainCommands(comment).centipawns, centipawns) << comment;
    ASSERT_EQ(find_eval(comment), (Eval{Eval::Unit::Centipawns, centipawns})) << comment;
  }
}

TEST(PlainCommands, AgreeWithTheGeneralParsersOnDamagedComments) {
  constexpr std::string_view kSigns = "0123456789-+#.,:e[]% ";
  std::mt19937 random(1886);
  int plain = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string comment = " [%eval -1.25] [%clk 1:04:47] ";
    for (int edit = round % 3; edit >= 0; --edit) {
      const std::size_t at = random() % comment.size();
      const std::size_t dropped = random() % 2;
      const std::size_t added = random() % 2;
      comment.replace(at, dropped, added, kSigns[random() % kSigns.size()]);
    }
    plain += static_cast<int>(is_plain_and_right(comment));
  }
  EXPECT_GT(plain, 500);
}

}  // namespace
}  // namespace warpmate
