// Prints, as JSON, how full the real scheduling keeps the model of a card. docs/performance.md has
// the method.
#include <fmt/format.h>

#include <random>
#include <stdexcept>

#include "effort_option.hpp"
#include "engine/loaded_networks.hpp"
#include "game/checked_game.hpp"
#include "io/input.hpp"
#include "job_model/modelled_job.hpp"

namespace warpmate::job_model {
namespace {

/// In a shorter one, the middle games may all begin at one moment.
constexpr int kLeastLongJob = 1000;

struct Options {
  std::string path;
  int games = 300;
  int every = 1;
  int long_job = 30'000;
  int draws = 5;  // of each shorter job
  std::string saved_searches;
  Effort effort = kStandard;
  JobSettings job;
};

void declare(CLI::App& app, Options& o) {
  CardSettings& card = o.job.card;
  const auto number = [&](const char* name, auto& value) {
    app.add_option(name, value)->check(CLI::PositiveNumber)->capture_default_str();
  };
  app.add_option("GAMES", o.path)->required();
  app.add_option("--saved-searches", o.saved_searches, "A file that keeps them for the next run");
  app.add_option("--long-job", o.long_job)->check(CLI::Range(kLeastLongJob, INT_MAX));
  add_effort_options(app, o.effort);
  number("--games", o.games);
  number("--every", o.every);
  number("--draws", o.draws);
  number("--streams", o.job.gpu.streams);
  number("--slice-nodes", o.job.gpu.slice_nodes);
  number("--multiprocessors", card.multiprocessors);
  number("--warps", card.warps);
  number("--free-bytes", card.free_bytes);
  number("--full-rate", card.full_rate);
  number("--share-at-25", card.shares[1]);
  number("--share-at-50", card.shares[2]);
  number("--share-at-75", card.shares[3]);
  number("--feeding-seconds", card.feeding_seconds);
  number("--planning-seconds", o.job.host.planning_seconds);
  number("--cores", o.job.host.cores);
}

struct Game {
  Position start;
  std::vector<Move> moves;
};

std::vector<Game> read_games(const Options& o) {
  std::vector<Game> games;
  io::Input input(o.path, "", {});
  pgn::Splitter splitter(input);
  for (int number = 0; std::ssize(games) < o.games; ++number) {
    std::optional<pgn::Record> record = splitter.next_game();
    if (!record) break;
    if (number % o.every != 0) continue;
    CheckedGame game;
    game.record = std::move(*record);
    check(game);
    if (game.status == GameStatus::Ok) games.push_back({game.start, std::move(game.moves)});
  }
  if (games.empty()) throw std::invalid_argument(o.path + " has no game to search");
  return games;
}

void run(Options o) {
  o.job.analysis = o.effort.applied_to({});
  const std::vector<Game> sample = read_games(o);
  SearchCache cache(default_networks(o.effort.uses_large_network).view());
  if (!o.saved_searches.empty()) cache.load(o.saved_searches);
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): each run draws the same games.
  const auto job_of = [&](int count, const JobSettings& settings) {
    std::vector<MainLine> games;
    while (std::ssize(games) < count) {
      const Game& game = sample[random() % sample.size()];
      games.push_back({game.start, game.moves});
    }
    return model_job(games, settings, cache);
  };
  const auto mean_of = [&](int count, double JobFigures::* figure) {
    double sum = 0;
    for (int draw = 0; draw < o.draws; ++draw) sum += job_of(count, o.job).*figure;
    return sum / o.draws;
  };

  // The driver and the display take some of a card's memory.
  JobSettings small_card = o.job;
  small_card.card.free_bytes = 3.5e9;
  const JobFigures long_job = job_of(o.long_job, o.job);
  const JobFigures in_little_memory = job_of(o.long_job, small_card);
  constexpr int kSeveralCards = 4;
  JobSettings several = o.job;
  several.cards = kSeveralCards;
  const JobFigures on_four_cards = job_of(kSeveralCards * o.long_job, several);
  const double share_of_1000 = mean_of(1000, &JobFigures::share_of_full_rate);
  const double seconds_of_100 = mean_of(100, &JobFigures::seconds);
  fmt::print(
      R"({{"games": {}, "nodes_per_position": {:.0f}, "share_of_full_rate": {:.4f}, )"
      R"("device_bytes": {}, "share_with_4_gb": {:.4f}, "share_of_1000_games": {:.4f}, )"
      R"("seconds_for_100_games": {:.3f}, "share_on_four_cards": {:.4f}}})"
      "\n",
      sample.size(), static_cast<double>(long_job.nodes) / static_cast<double>(long_job.positions),
      long_job.share_in_the_middle, long_job.device_bytes, in_little_memory.share_in_the_middle,
      share_of_1000, seconds_of_100, on_four_cards.share_in_the_middle);
  if (!o.saved_searches.empty()) cache.save(o.saved_searches);
}

}  // namespace
}  // namespace warpmate::job_model

int main(int count, char** words) {
  using namespace warpmate::job_model;
  return warpmate::run_tool("warpmate_job_model",
                            "Says how full the real scheduling keeps the model of a card.", count,
                            words, declare, [](const Options& options) {
                              run(options);
                              return 0;
                            });
}
