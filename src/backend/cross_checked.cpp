// A back end of which another repeats a sample.
#include <atomic>
#include <utility>

#include "backend/cross_check.hpp"
#include "backend/threads.hpp"
#include "backend/work_queue.hpp"

namespace warpmate {
namespace {

/// Passes tasks through, and holds a sample of the finished ones back until they are checked.
class Sampler final : public TaskSource {
 public:
  Sampler(TaskSource& source, Sampling sampling, WorkQueue& checks,
          std::function<void(const Task&)> check)
      : source_(source), sampling_(sampling), checks_(checks), check_(std::move(check)) {}

  std::optional<Task> take() override { return source_.take(); }
  bool wait(const std::stop_token& stop) override { return source_.wait(stop); }
  void fail(Task task, std::exception_ptr cause) override { source_.fail(std::move(task), cause); }
  void finish(Task task) override {
    if (finished_++ % sampling_.every != 0 || held_ >= sampling_.most_waiting)
      return source_.finish(std::move(task));
    ++held_;
    checks_.post([this, held = std::make_shared<Task>(std::move(task))] {
      check_(*held);
      --held_;
      source_.finish(std::move(*held));
    });
  }

 private:
  TaskSource& source_;
  Sampling sampling_;
  WorkQueue& checks_;
  std::function<void(const Task&)> check_;
  std::atomic<std::size_t> finished_ = 0;
  std::atomic<std::size_t> held_ = 0;
};

class CrossChecked final : public Backend {
 public:
  CrossChecked(std::unique_ptr<Backend> tested, std::unique_ptr<Backend> reference,
               Sampling sampling)
      : tested_(std::move(tested)), reference_(std::move(reference)), sampling_(sampling) {
    count_requests_of(*tested_);
  }

  [[nodiscard]] std::string name() const override { return tested_->name(); }
  [[nodiscard]] Capacity capacity(std::uint32_t nodes) const override {
    return tested_->capacity(nodes);
  }
  [[nodiscard]] int planning_threads() const override { return tested_->planning_threads(); }
  [[nodiscard]] bool needs_whole_games() const override { return tested_->needs_whole_games(); }

  std::vector<Score> evaluate(std::span<const Position> positions) override {
    std::vector<Score> scores = tested_->evaluate(positions);
    std::vector<Position> sample;
    std::vector<Score> found;
    for (std::size_t i = 0; i < positions.size(); i += sampling_.every) {
      sample.push_back(positions[i]);
      found.push_back(scores[i]);
    }
    stop_at(differences_in(sample, found, reference_->evaluate(sample)));
    return scores;
  }

  /// The checks have threads of their own, so that the device does not wait for them.
  void serve(TaskSource& tasks, std::uint32_t nodes, const std::stop_token& stop) override {
    WorkQueue checks;
    std::stop_token checks_stop;
    Sampler sampler(tasks, sampling_, checks, [&](const Task& task) { check(task, checks_stop); });
    run_on_threads(1 + sampling_.threads, stop,
                   [&](std::size_t thread, const std::stop_token& token) {
                     if (thread > 0) return checks.serve(token);
                     checks_stop = token;
                     tested_->serve(sampler, nodes, token);
                     checks.close();
                   });
  }

 private:
  void check(const Task& task, const std::stop_token& stop) const {
    const Batch batch = task.batch->only(task.units);
    stop_at(differences_in(batch.requests(), task.results.subspan(task.first_request()),
                           reference_->search(batch, stop)));
  }

  void stop_at(const std::vector<std::string>& differences) const {
    if (!differences.empty()) throw Disagreement::in_job(tested_->name(), differences.front());
  }

  std::unique_ptr<Backend> tested_, reference_;
  Sampling sampling_;
};

}  // namespace

std::unique_ptr<Backend> make_cross_checked(std::unique_ptr<Backend> tested,
                                            std::unique_ptr<Backend> reference, Sampling sampling) {
  return std::make_unique<CrossChecked>(std::move(tested), std::move(reference), sampling);
}

}  // namespace warpmate
