// Turns games into the walks that warpmate_train reads: random ones with the teacher's scores, or
// the games themselves with their evals, in the units of a network whose scale was fitted to such
// evals.
#include <algorithm>
#include <ranges>
#include <stdexcept>

#include "command_line.hpp"
#include "files.hpp"
#include "io/output.hpp"
#include "teacher.hpp"
#include "walker.hpp"

namespace warpmate::train {
namespace {

constexpr std::size_t kWalksAtOnce = 1 << 18;

void write(io::Output& output, std::span<const Walk> walks) {
  output.write({reinterpret_cast<const char*>(walks.data()), walks.size_bytes()});
}

struct Options {
  std::string output;
  std::vector<std::string> games, excepted;
  std::tuple<std::string, std::size_t, std::uint64_t> teacher;  // its file, the walks and a seed
  int most_men = Square::kCount;
  std::string network;
};

void write_taught_walks(std::span<const Game> games, const Options& options, io::Output& output) {
  const auto& [file, count, seed] = options.teacher;
  Teacher teacher(file);
  Walker walker(games, options.most_men, teacher, seed);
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

int run(const Options& options) {
  const std::vector<Game> games = read_games(options.games, options.excepted);
  if (games.empty()) throw std::invalid_argument("no game is left to learn from");
  std::fprintf(stderr, "%zu games\n", games.size());
  io::Output output(options.output);
  if (options.network.empty()) {
    write_taught_walks(games, options, output);
  } else {
    const ScoreScale scale = read_network_file(options.network)->scale;
    for (const Game& game : games) write_own_evals(game, scale, output);
  }
  output.commit();
  return 0;
}

void declare(CLI::App& app, Options& options) {
  app.add_option("OUTPUT", options.output)->required();
  app.add_option("--games", options.games, "PGN files")->required();
  app.add_option("--except", options.excepted, "PGN files of games to leave out");
  app.add_option("--most-men", options.most_men, "Start only from positions with so few pieces");
  CLI::App& source = *app.add_option_group("Scores")->require_option(1);
  source.add_option("--teacher", options.teacher, "Its file, the number of walks, and a seed");
  source.add_option("--evals", options.network, "The games' own evals, in this network's units");
}

}  // namespace
}  // namespace warpmate::train

int main(int count, char** words) {
  using namespace warpmate::train;
  return warpmate::run_tool("warpmate_label",
                            "Turns games into the walks that warpmate_train reads.", count, words,
                            declare, run);
}
