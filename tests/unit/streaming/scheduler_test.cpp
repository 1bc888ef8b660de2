// Games through the scheduler, on back ends of both kinds.
#include "backend/scheduler.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <mutex>
#include <thread>

#include "analysis/game_analysis.hpp"
#include "support.hpp"
#include "support/positions.hpp"
#include "warpmate/backend/cpu.hpp"
#include "warpmate/backend/fleet.hpp"
#include "warpmate/engine/network_file.hpp"

namespace warpmate::testing {
namespace {

constexpr AnalysisSettings kSettings{.nodes = 30};

std::unique_ptr<Backend> cpu(int threads = 1) {
  return make_cpu_backend(embedded_network(), {.threads = threads});
}

/// As a user of release 0.1 would have written it. It works from moves, as another engine must.
class Batching final : public Backend {
 public:
  [[nodiscard]] std::string name() const override { return "batching"; }
  [[nodiscard]] Appetite appetite(std::uint32_t /*nodes*/) const override { return {2, 50}; }
  std::vector<Score> evaluate(std::span<const Position> positions) override {
    return cpu_->evaluate(positions);
  }
  std::vector<SearchResult> search(const Batch& batch, const std::stop_token& stop) override {
    on_search();
    std::size_t next_job = 0;
    for (const Batch::Game& game : batch.games()) {
      EXPECT_EQ(game.first_job, next_job);
      for (; next_job < game.end_job; ++next_job) expect_history(batch, game, next_job);
    }
    EXPECT_EQ(next_job, batch.jobs().size());
    return cpu_->search(batch, stop);
  }

  std::function<void()> on_search = [] {};

 private:
  static void expect_history(const Batch& batch, const Batch::Game& game, std::size_t index) {
    const SearchJob& job = batch.jobs()[index];
    Position position = game.start;
    for (std::uint32_t ply = 0; ply < job.history_count; ++ply) {
      ASSERT_EQ(batch.history()[job.history_begin + ply], position.key());
      position = position.after(game.moves[ply]);
    }
    EXPECT_EQ(position, job.position);
  }

  std::unique_ptr<Backend> cpu_ = cpu();
};

/// The test is its one thread.
class Scripted final : public StreamingBackend {
 public:
  explicit Scripted(std::function<void(TaskSource&)> script) : script_(std::move(script)) {}

  [[nodiscard]] std::string name() const override { return "scripted"; }
  [[nodiscard]] Capacity capacity(std::uint32_t /*nodes*/) const override { return {1, 1000}; }
  std::vector<Score> evaluate(std::span<const Position> /*positions*/) override { return {}; }
  void serve(TaskSource& tasks, std::uint32_t /*nodes*/, const std::stop_token& /*stop*/) override {
    script_(tasks);
  }

 private:
  std::function<void(TaskSource&)> script_;
};

class SchedulerTest : public ::testing::Test {
 protected:
  SchedulerTest() {
    for (const PlayedGame& game : games_) lines_.push_back({game.positions.front(), game.moves});
  }

  std::vector<GameNotes> run(const std::vector<std::unique_ptr<Backend>>& owned) {
    std::vector<GameNotes> notes(lines_.size());
    Scheduler scheduler;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      scheduler.add({lines_[i].moves.size(),
                     [&, i] { return plan_analysis(lines_[i], kSettings, notes[i]); }});
    }
    scheduler.close();
    std::vector<Backend*> backends(owned.size());
    std::ranges::transform(owned, backends.begin(), &std::unique_ptr<Backend>::get);
    scheduler.run(backends, nullptr, kSettings.nodes, {});
    return notes;
  }

  [[nodiscard]] std::vector<GameNotes> expected() const {
    return analyse(lines_, kSettings, *cpu(), {});
  }

  std::vector<PlayedGame> games_ = random_games(6, 30);
  std::vector<MainLine> lines_;
};

TEST_F(SchedulerTest, ManyThreadsGiveTheNotesOfOne) {
  EXPECT_TRUE(analyse(lines_, kSettings, *cpu(4), {}) == expected());
}

TEST_F(SchedulerTest, ABackEndThatOnlyKnowsBatchesGetsWholeGames) {
  Batching batching;
  EXPECT_TRUE(analyse(lines_, kSettings, batching, {}) == expected());
}

TEST_F(SchedulerTest, ABackEndMayBeItsOwnVerifier) {
  const std::unique_ptr<Backend> one = cpu();
  const std::unique_ptr<Backend> other = cpu(2);
  const auto verified_by = [&](Backend* verifier) {
    return analyse(lines_, {.nodes = 30, .verifier = verifier, .verifier_nodes = 60}, *one, {});
  };
  EXPECT_TRUE(verified_by(one.get()) == verified_by(other.get()));
  EXPECT_FALSE(verified_by(one.get()) == expected());
}

TEST_F(SchedulerTest, TheTasksOfAFailedDeviceGoToAnother) {
  Counter held;
  auto healthy = std::make_unique<Batching>();
  healthy->on_search = [&] { held.await(1); };
  std::vector<std::unique_ptr<Backend>> members;
  members.push_back(std::make_unique<Scripted>([&](TaskSource& tasks) {
    const std::optional<Task> task = tasks.next({});
    for (std::size_t job = task->first_job(); job < task->end_job(); ++job)
      task->results[job].score = kMate;
    held.add();
    throw std::runtime_error("it fell off the bus");
  }));
  members.push_back(std::move(healthy));
  std::string notice;
  const FleetOptions options{[&](const std::string& sentence) { notice = sentence; }};
  EXPECT_TRUE(run(make_fleet(std::move(members), options)) == expected());
  EXPECT_TRUE(notice.ends_with("it fell off the bus"));
}

TEST_F(SchedulerTest, ACrossCheckOfEveryTaskChangesNothing) {
  std::vector<std::unique_ptr<Backend>> backends;
  backends.push_back(make_cross_checked(cpu(2), cpu(2), 1));
  EXPECT_TRUE(run(backends) == expected());
}

/// Asks for rounds of units with these budgets.
class Rounds final : public SearchPlan {
 public:
  explicit Rounds(std::vector<std::vector<std::uint32_t>> budgets) : budgets_(std::move(budgets)) {}

  Round ask() override {
    Round round;
    if (next_ == budgets_.size()) return round;
    for (const std::uint32_t nodes : budgets_[next_++]) {
      const SearchJob job{.nodes = nodes};
      round.batch.add_unit({&job, 1});
    }
    return round;
  }
  void receive(std::span<const SearchResult> /*results*/) override {}

 private:
  std::vector<std::vector<std::uint32_t>> budgets_;
  std::size_t next_ = 0;
};

Submission rounds(const std::vector<std::vector<std::uint32_t>>& budgets) {
  return {1, [budgets] { return std::make_unique<Rounds>(budgets); }};
}

std::uint32_t budget_of(const Task& task) { return task.batch->jobs()[task.first_job()].nodes; }

TEST(Scheduler, TakesTheLongestFirstAndNoGameWaitsForAnother) {
  Scheduler scheduler;
  scheduler.add(rounds({{9000}, {10}}));
  scheduler.add(rounds({{100, 300, 200}, {400}}));
  std::vector<std::uint32_t> order;
  Scripted backend([&](TaskSource& tasks) {
    std::optional<Task> slow = tasks.take();
    const auto finish_all = [&] {
      while (std::optional<Task> task = tasks.take()) {
        order.push_back(budget_of(*task));
        tasks.finish(std::move(*task));
      }
    };
    finish_all();
    order.push_back(budget_of(*slow));
    tasks.finish(std::move(*slow));
    finish_all();
  });
  scheduler.run(backend, nullptr, 1, {});
  EXPECT_EQ(order, (std::vector<std::uint32_t>{300, 200, 100, 400, 9000, 10}));
}

// The pauses put both back ends to sleep, the one that leaves first. Any order must pass.
TEST(Scheduler, ABackEndThatIsWokenAndLeavesStrandsNoTask) {
  constexpr std::chrono::milliseconds kPause{30};
  Scheduler scheduler;
  int finished = 0;
  Scripted leaving([](TaskSource& tasks) { tasks.wait({}); });
  Scripted working([&](TaskSource& tasks) {
    std::this_thread::sleep_for(kPause);
    for (; std::optional<Task> task = tasks.next({}); ++finished) tasks.finish(std::move(*task));
  });
  const std::jthread feeder([&] {
    std::this_thread::sleep_for(2 * kPause);
    scheduler.add(rounds({{10}}));
    scheduler.close();
  });
  scheduler.run(std::vector<Backend*>{&leaving, &working}, nullptr, 1, {});
  EXPECT_EQ(finished, 1);
}

TEST(Scheduler, GivesUpOnlyTheGameOfATaskThatFails) {
  Scheduler scheduler;
  std::vector<bool> failures;
  for (const std::uint32_t nodes : {13, 14}) {
    Submission submission = rounds({{nodes, 1}, {2}});
    submission.done = [&](const std::exception_ptr& cause) {
      failures.push_back(cause != nullptr);
    };
    scheduler.add(submission);
  }
  int second_rounds = 0;
  Scripted backend([&](TaskSource& tasks) {
    while (std::optional<Task> task = tasks.next({})) {
      second_rounds += budget_of(*task) == 2 ? 1 : 0;
      if (budget_of(*task) != 13) {
        tasks.finish(std::move(*task));
      } else {
        tasks.fail(std::move(*task), std::make_exception_ptr(std::runtime_error("unlucky")));
      }
    }
  });
  scheduler.run(backend, nullptr, 1, {});
  EXPECT_EQ(std::ranges::count(failures, true), 1);
  EXPECT_EQ(failures.size(), 2U);
  EXPECT_EQ(second_rounds, 1);
}

TEST(Scheduler, AFailingPlanIsNoFailureOfADevice) {
  std::vector<std::unique_ptr<Backend>> members;
  members.push_back(cpu());
  members.push_back(cpu());
  const auto backends = with_failover(
      std::move(members), {[](const std::string& sentence) { ADD_FAILURE() << sentence; }});
  Scheduler scheduler;
  scheduler.add({1, []() -> std::unique_ptr<SearchPlan> { throw std::range_error("no plan"); }});
  EXPECT_THROW(scheduler.run(*backends.front(), nullptr, 1, {}), std::range_error);
}

}  // namespace
}  // namespace warpmate::testing
