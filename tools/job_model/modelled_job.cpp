#include "job_model/modelled_job.hpp"

#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "analysis/game_analysis.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate::job_model {
namespace {

/// A card's back end, whose thread waits only in simulated time.
class ModelledBackend final : public Backend, private TaskSource {
 public:
  ModelledBackend(const Networks& networks, const GpuInfo& gpu, const GpuOptions& options,
                  Host& host, const bool& is_over)
      : ordinal_(gpu.ordinal),
        real_(make_gpu_backend(networks, gpu, options)),
        host_(host),
        is_over_(is_over) {}

  [[nodiscard]] std::string name() const override { return real_->name(); }
  [[nodiscard]] Capacity capacity(std::uint32_t nodes) const override {
    return real_->capacity(nodes);
  }
  std::vector<Score> evaluate(std::span<const Position> positions) override {
    return real_->evaluate(positions);
  }

  void serve(TaskSource& tasks, std::uint32_t nodes, const std::stop_token& stop) override {
    tasks_ = &tasks;
    host_.enter(ordinal_);
    const auto leave = [](Host* host) { host->leave(); };
    const std::unique_ptr<Host, decltype(leave)> on_exit(&host_, leave);
    real_->serve(*this, nodes, stop);
  }

 private:
  std::optional<Task> take() override {
    return found_ ? std::exchange(found_, std::nullopt) : tasks_->take();
  }
  bool wait(const std::stop_token& stop) override {
    while (!is_over_ && !(found_ = take())) {
      throw_if_stopped(stop);
      Card::current().nap(host_.next_step());
    }
    return !is_over_;
  }
  void finish(Task task) override { tasks_->finish(std::move(task)); }
  void fail(Task task, std::exception_ptr cause) override { tasks_->fail(std::move(task), cause); }

  int ordinal_;
  std::unique_ptr<Backend> real_;
  Host& host_;
  const bool& is_over_;
  TaskSource* tasks_ = nullptr;
  std::optional<Task> found_;
};

class Job {
 public:
  Job(std::span<const MainLine> games, const JobSettings& settings, SearchCache& cache)
      : games_(games),
        settings_(settings),
        host_(settings.host, settings.cards),
        is_done_(games.size()) {
    for (int i = 0; i < settings.cards; ++i)
      cards_.emplace_back(settings.card, cache, [this](double time) { host_.sleep_until(time); });
    for (const GpuInfo& gpu : survey_gpus().gpus) {
      const Backend& backend =
          backends_.emplace_back(cache.networks(), gpu, settings.gpu, host_, is_over_);
      read_ahead_ += read_ahead_for(backend.capacity(settings.analysis.nodes).in_flight());
    }
    scheduler_.plan_with([this](PlanningStep step) { host_.post(std::move(step)); });
  }

  JobFigures run() {
    read();
    scheduler_.close();
    std::vector<Backend*> backends;
    backends.reserve(backends_.size());
    for (Backend& backend : backends_) backends.push_back(&backend);
    scheduler_.run(backends, nullptr, settings_.analysis.nodes, {});
    const Card::Mark end{cards_.front().host_seconds(), 0, mean_mark().nodes};
    return {end.seconds,
            share({}, end),
            share(first_quarter_, last_quarter_),
            cards_.front().most_bytes(),
            positions_,
            end.nodes * cards_.size()};
  }

 private:
  /// Of the ends of the cards' streams.
  [[nodiscard]] Card::Mark mean_mark() const {
    Card::Mark mean;
    for (const Card& card : cards_) {
      mean.seconds += card.end_of_stream().seconds / settings_.cards;
      mean.nodes += card.end_of_stream().nodes / settings_.cards;
    }
    return mean;
  }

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
    if (game == games_.size() / 4) first_quarter_ = mean_mark();
    if (game == games_.size() * 3 / 4) last_quarter_ = mean_mark();
    return plan_analysis(games_[game], settings_.analysis, notes);
  }

  void write(std::size_t game) {
    is_done_[game] = true;
    for (; written_ < read_ && is_done_[written_]; ++written_)
      positions_held_ -= positions_of(written_);
    read();
    is_over_ = written_ == games_.size();
  }

  std::span<const MainLine> games_;
  const JobSettings& settings_;
  Host host_;
  std::deque<Card> cards_;
  Scheduler scheduler_;
  std::deque<ModelledBackend> backends_;
  std::size_t read_ahead_ = 0;
  bool is_over_ = false;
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

}  // namespace warpmate::job_model
