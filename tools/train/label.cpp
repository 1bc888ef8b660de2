// Turns games into the walks that warpmate_train reads: random ones with the teacher's scores, or
// the games themselves with their evals, in the units of a network whose scale was fitted to such
// evals.
#include <algorithm>
#include <ranges>
#include <stdexcept>

#include "arguments.hpp"
#include "files.hpp"
#include "io/output.hpp"
#include "teacher.hpp"
#include "walker.hpp"

namespace warpmate::train {
namespace {

constexpr std::string_view kUsage =
    "usage: warpmate_label OUTPUT --games PGN... [--except PGN...]"
    " (--teacher FILE WALKS SEED [--most-men N] | --evals NETWORK)";
constexpr std::size_t kWalksAtOnce = 1 << 18;

void write(io::Output& output, std::span<const Walk> walks) {
  output.write({reinterpret_cast<const char*>(walks.data()), walks.size_bytes()});
}

void write_taught_walks(std::span<const Game> games, Words words, int most_men,
                        io::Output& output) {
  Teacher teacher(words[0]);
  Walker walker(games, most_men, teacher, std::stoull(words[2]));
  const std::size_t count = std::stoull(words[1]);
  for (std::size_t done = 0; done < count; done += kWalksAtOnce) {
    write(output, walker.take(std::min(count - done, kWalksAtOnce)));
  }
}

/// The least score that the scale prints as `centipawns` or more, with the same sign.
int units_of(int centipawns, const Position& position, const ScoreScale& scale) {
  const int size = *std::ranges::partition_point(
      std::views::iota(0, kMaxCentipawns),
      [&](int units) { return scale.apply(units, position) < magnitude(centipawns); });
  return centipawns < 0 ? -size : size;
}

void write_own_evals(const Game& game, const ScoreScale& scale, io::Output& output) {
  std::vector<Walk> walks;
  Position position = game.start;
  for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
    const std::size_t index = ply % Walk::kMoves;
    if (index == 0) walks.emplace_back(Walk{.start = position}).scores.fill(Walk::kNoScore);
    walks.back().moves[index] = game.moves[ply];
    position = position.after(game.moves[ply]);
    const std::optional<Eval>& eval = game.evals[ply + 1];
    // A mate is the search's to find.
    if (eval && !eval->is_mate() && is_quiet(position)) {
      const int centipawns = position.side_to_move() == Color::White ? eval->value : -eval->value;
      walks.back().scores[index] = walk_score(units_of(centipawns, position, scale));
    }
  }
  write(output, walks);
}

void run(Words words) {
  const Words teacher = words_after(words, "--teacher");
  const Words evals = words_after(words, "--evals");
  const bool has_one_source =
      evals.empty() ? teacher.size() == 3 : evals.size() == 1 && teacher.empty();
  if (!has_one_source || words[1] != "--games") {
    throw std::invalid_argument(std::string(kUsage));
  }
  const std::vector<Game> games =
      read_games(words_after(words, "--games"), words_after(words, "--except"));
  if (games.empty()) throw std::invalid_argument("no game is left to learn from");
  std::fprintf(stderr, "%zu games\n", games.size());
  io::Output output(words[0]);
  if (teacher.empty()) {
    const ScoreScale scale = read_network_file(evals[0])->scale;
    for (const Game& game : games) write_own_evals(game, scale, output);
  } else {
    const Words men = words_after(words, "--most-men");
    write_taught_walks(games, teacher, men.empty() ? Square::kCount : std::stoi(men[0]), output);
  }
  output.commit();
}

}  // namespace
}  // namespace warpmate::train

int main(int count, char** words) {
  return warpmate::train::run_tool(count, words, warpmate::train::run);
}
