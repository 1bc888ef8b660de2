#include "card_model/modelled_job.hpp"

#include <memory>
#include <vector>

#include "analysis/game_analysis.hpp"
#include "warpmate/engine/network_file.hpp"

namespace warpmate::card_model {
namespace {

class Job {
 public:
  Job(std::span<const MainLine> games, const JobSettings& settings, SearchCache& cache)
      : games_(games),
        settings_(settings),
        card_(settings.card, cache),
        backend_(make_gpu_backend(embedded_network(), survey_gpus().gpus.front(), settings.gpu)),
        read_ahead_(read_ahead_for(backend_->capacity(settings.analysis.nodes).in_flight())),
        is_done_(games.size()) {}

  JobFigures run() {
    read();
    scheduler_.run(*backend_, nullptr, settings_.analysis.nodes, {});
    const Card::Mark end{card_.host_seconds(), 0, card_.end_of_stream().nodes};
    return {end.seconds,        share({}, end), share(first_quarter_, last_quarter_),
            card_.most_bytes(), positions_,     end.nodes};
  }

 private:
  [[nodiscard]] std::size_t positions_of(std::size_t game) const {
    return games_[game].moves.size() + 1;
  }

  [[nodiscard]] double share(Card::Mark from, Card::Mark to) const {
    return static_cast<double>(to.nodes - from.nodes) / (to.seconds - from.seconds) /
           settings_.card.full_rate;
  }

  void read() {
    for (; read_ < games_.size() && positions_held_ < read_ahead_; ++read_) {
      positions_held_ += positions_of(read_);
      positions_ += positions_of(read_);
      const auto notes = std::make_shared<GameNotes>();
      scheduler_.add(
          {positions_of(read_), [this, game = read_, notes] { return start(game, *notes); },
           [this, game = read_](const std::exception_ptr& /*failure*/) { write(game); }});
    }
  }

  std::unique_ptr<SearchPlan> start(std::size_t game, GameNotes& notes) {
    if (game == games_.size() / 4) first_quarter_ = card_.end_of_stream();
    if (game == games_.size() * 3 / 4) last_quarter_ = card_.end_of_stream();
    return plan_analysis(games_[game], settings_.analysis, notes);
  }

  void write(std::size_t game) {
    is_done_[game] = true;
    for (; written_ < read_ && is_done_[written_]; ++written_)
      positions_held_ -= positions_of(written_);
    read();
  }

  std::span<const MainLine> games_;
  const JobSettings& settings_;
  Card card_;
  std::unique_ptr<Backend> backend_;
  std::size_t read_ahead_;
  Scheduler scheduler_;
  std::vector<bool> is_done_;
  std::size_t read_ = 0;
  std::size_t written_ = 0;
  std::size_t positions_held_ = 0;
  std::uint64_t positions_ = 0;
  Card::Mark first_quarter_, last_quarter_;
};

}  // namespace

JobFigures model_job(std::span<const MainLine> games, const JobSettings& settings,
                     SearchCache& cache) {
  return Job(games, settings, cache).run();
}

}  // namespace warpmate::card_model
