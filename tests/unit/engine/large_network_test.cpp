#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <set>

#include "backend/cpu.hpp"
#include "engine/loaded_networks.hpp"
#include "engine/network_file.hpp"
#include "support/positions.hpp"
#include "support/random_network.hpp"

namespace warpmate::testing {
namespace {

std::vector<Position> positions_of(const std::vector<PlayedGame>& games) {
  std::vector<Position> positions;
  for (const PlayedGame& game : games)
    positions.insert(positions.end(), game.positions.begin(), game.positions.end());
  return positions;
}

void expect_same_scores_from_all_code(const large::Network& network) {
  const std::vector<Position> positions = positions_of(random_games(45, 60));
  std::vector<int> expected;
  expected.reserve(positions.size());
  for (const Position& position : positions)
    expected.push_back(large::evaluate(network, *std::make_unique<large::SumsCache>(), position));
  EXPECT_GT(std::set(expected.begin(), expected.end()).size(), 500U);
  for (const InstructionSet& set : supported_instruction_sets()) {
    const auto cache = std::make_unique<large::SumsCache>();
    for (std::size_t i = 0; i < positions.size(); ++i) {
      ASSERT_EQ(set.large_code(network, *cache, positions[i]), expected[i])
          << set.name << ", " << to_fen(positions[i]);
    }
  }
}

TEST(LargeNetwork, EveryInstructionSetUpdatesToTheScoresOfAFreshStart) {
  expect_same_scores_from_all_code(*embedded_networks().large);
  expect_same_scores_from_all_code(*random_large_network());
}

/// The lines that Stockfish prints for the commands. None if it is not installed.
std::vector<std::string> stockfish_says(const std::string& commands) {
  const std::string path = ::testing::TempDir() + "stockfish-" + std::to_string(getpid());
  std::ofstream(path) << commands << "quit\n";
  // NOLINTNEXTLINE(cert-env33-c,bugprone-command-processor): the shell finds the program.
  std::FILE* const output = popen(("stockfish 2>/dev/null <" + path).c_str(), "r");
  std::vector<std::string> lines;
  for (std::array<char, 200> line{}; std::fgets(line.data(), line.size(), output) != nullptr;)
    lines.emplace_back(line.data());
  pclose(output);
  std::filesystem::remove(path);
  return lines;
}

TEST(LargeNetwork, ScoresAsStockfishDoes) {
  const std::vector<std::string> greeting = stockfish_says("");
  if (greeting.empty() || !greeting.front().starts_with("Stockfish 15.1"))
    GTEST_SKIP() << "Stockfish 15.1 is not installed";
  std::vector<PlayedGame> games = play_games(20, *make_cpu_backend(embedded_networks(), {}));
  std::ranges::move(random_games(45, 60), std::back_inserter(games));
  std::vector<Position> positions = positions_of(games);
  // It scores no position in check, and has no room for more than 32 pieces.
  std::erase_if(positions, [](const Position& p) { return is_in_check(p) || is_crowded(p); });
  ASSERT_GT(positions.size(), 3000U);
  std::string commands;
  for (const Position& position : positions) {
    const std::string fen = to_fen(position);
    commands += "position fen " + fen.substr(0, fen.find(' ') + 2) + " - - 0 1\neval\n";
  }

  constexpr std::string_view kLabel = "NNUE evaluation  ";
  std::vector<std::string> lines = stockfish_says(commands);
  std::erase_if(lines, [&](const std::string& line) { return !line.starts_with(kLabel); });
  ASSERT_EQ(lines.size(), positions.size());
  const auto cache = std::make_unique<large::SumsCache>();
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const int ours = large::evaluate(*embedded_networks().large, *cache, positions[i]);
    // It prints White's score, rounded to hundredths of its pawn.
    const double pawns = (positions[i].side_to_move() == Color::White ? ours : -ours) / 361.0;
    ASSERT_NEAR(std::stod(lines[i].substr(kLabel.size())), pawns, 0.00501) << to_fen(positions[i]);
  }
}

TEST(LargeNetwork, TheCacheOfScoresTellsAllKeysApart) {
  const auto cache = std::make_unique<ScoreCache>();
  const Key key = Position::start().key();
  EXPECT_FALSE(cache->slot(key).is_of(key));
  for (const Score score : {-kMaxCentipawns, -1, 0, +kMaxCentipawns}) {
    cache->slot(key) = {key, score};
    EXPECT_TRUE(cache->slot(key).is_of(key));
    EXPECT_EQ(cache->slot(key).score(), score);
    for (int bit = 0; bit < 64; ++bit) {
      const Key other = key ^ Key { 1 } << bit;
      EXPECT_FALSE(cache->slot(other).is_of(other)) << bit;
    }
  }
}

std::string verdict_on(std::string_view bytes) {
  try {
    return networks_from(bytes).id;
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

TEST(LargeNetwork, AFileIsNamedOrRefused) {
  using ::testing::HasSubstr;
  std::string bytes(embedded_large_network_bytes());
  EXPECT_EQ(verdict_on(bytes), "ad9b42+" + embedded_network_id());
  EXPECT_EQ(verdict_on(bytes), default_networks(true).id);
  EXPECT_THAT(verdict_on(bytes + 'x'), HasSubstr("wrong length"));
  for (const std::size_t size : {std::size_t{6}, std::size_t{5000}, bytes.size() - 1})
    EXPECT_THAT(verdict_on(bytes.substr(0, size)), HasSubstr("wrong length"));
  bytes.back() ^= 1;
  EXPECT_THAT(verdict_on(bytes), ::testing::MatchesRegex("[0-9a-f]{6}\\+[0-9a-f]{6}"));
  EXPECT_NE(verdict_on(bytes), default_networks(true).id);
  // The highest byte of the last bias.
  bytes[bytes.size() - large::kSecondOutputs - 1] = 0x70;
  EXPECT_THAT(verdict_on(bytes), HasSubstr("out of range"));
  bytes[5] ^= 1;
  EXPECT_THAT(verdict_on(bytes), HasSubstr("another shape than that of Stockfish 15.1"));
}

}  // namespace
}  // namespace warpmate::testing
