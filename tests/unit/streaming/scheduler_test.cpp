// Games through the scheduler.
#include "backend/scheduler.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <mutex>
#include <thread>

#include "analysis/game_analysis.hpp"
#include "backend/cpu.hpp"
#include "backend/cross_check.hpp"
#include "backend/failover.hpp"
#include "engine/network_file.hpp"
#include "support.hpp"
#include "support/positions.hpp"

namespace warpmate::testing {
namespace {

constexpr AnalysisSettings kSettings{.nodes = 30};

std::unique_ptr<Backend> cpu(int threads = 1) {
  return make_cpu_backend({&embedded_network()}, {.threads = threads});
}

/// It works from moves, as another engine must.
class FromMoves final : public Backend {
 public:
  [[nodiscard]] std::string name() const override { return "from moves"; }
  [[nodiscard]] Capacity capacity(std::uint32_t /*nodes*/) const override { return {1, 50}; }
  [[nodiscard]] bool needs_whole_games() const override { return true; }
  std::vector<Score> evaluate(std::span<const Position> /*positions*/) override { return {}; }
  void serve(TaskSource& tasks, std::uint32_t /*nodes*/, const std::stop_token& stop) override {
    before_serving();
    while (std::optional<Task> task = tasks.next(stop)) {
      EXPECT_EQ(task->first_request(), task->game->first_request);
      EXPECT_EQ(task->end_request(), task->game->end_request);
      for (std::size_t request = task->first_request(); request < task->end_request(); ++request)
        expect_history(*task->batch, *task->game, request);
      std::ranges::copy(cpu_->search(task->batch->only(task->units), stop),
                        &task->results[task->first_request()]);
      tasks.finish(std::move(*task));
    }
  }

  std::function<void()> before_serving = [] {};

 private:
  static void expect_history(const Batch& batch, const Batch::Game& game, std::size_t index) {
    const SearchRequest& request = batch.requests()[index];
    Position position = game.start;
    for (std::uint32_t ply = 0; ply < request.history_count; ++ply) {
      ASSERT_EQ(batch.history()[request.history_begin + ply], position.key());
      position = position.after(game.moves[ply]);
    }
    EXPECT_EQ(position, request.position);
  }

  std::unique_ptr<Backend> cpu_ = cpu();
};

/// The test is its one thread.
class Scripted final : public Backend {
 public:
  explicit Scripted(std::function<void(TaskSource&)> script, int planners = 0)
      : script_(std::move(script)), planners_(planners) {}

  [[nodiscard]] int planning_threads() const override { return planners_; }
  [[nodiscard]] std::string name() const override { return "scripted"; }
  [[nodiscard]] Capacity capacity(std::uint32_t /*nodes*/) const override { return {1, 1000}; }
  std::vector<Score> evaluate(std::span<const Position> /*positions*/) override { return {}; }
  void serve(TaskSource& tasks, std::uint32_t /*nodes*/, const std::stop_token& /*stop*/) override {
    script_(tasks);
  }

 private:
  std::function<void(TaskSource&)> script_;
  int planners_;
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

TEST_F(SchedulerTest, ABackEndThatWorksFromMovesGetsWholeGames) {
  FromMoves backend;
  EXPECT_TRUE(analyse(lines_, kSettings, backend, {}) == expected());
}

void search_each_task(TaskSource& tasks) {
  const std::unique_ptr<Backend> searcher = cpu();
  while (std::optional<Task> task = tasks.next({})) {
    std::ranges::copy(searcher->search(task->batch->only(task->units), {}),
                      &task->results[task->first_request()]);
    tasks.finish(std::move(*task));
  }
}

TEST_F(SchedulerTest, PlanningThreadsGiveTheSameNotes) {
  Scripted backend(search_each_task, 3);
  EXPECT_TRUE(analyse(lines_, kSettings, backend, {}) == expected());
}

TEST(Scheduler, PlansNothingOnTheThreadThatFeedsADevice) {
  Scheduler scheduler;
  std::atomic<int> steps_elsewhere = 0;
  const auto note_thread = [&, feeder = std::this_thread::get_id()] {
    if (std::this_thread::get_id() != feeder) ++steps_elsewhere;
  };
  Batch batch;
  const SearchRequest request{.position = Position::start()};
  batch.add_unit({&request, 1});
  for (int game = 0; game < 20; ++game) {
    scheduler.add({100, [&] {
                     note_thread();
                     return plan_of(batch, [&](auto /*results*/) { note_thread(); });
                   }});
  }
  Scripted backend(search_each_task, 2);
  scheduler.run(backend, nullptr, 1, {});
  EXPECT_EQ(steps_elsewhere, 40);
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
  auto healthy = std::make_unique<FromMoves>();
  healthy->before_serving = [&] { held.await(1); };
  std::vector<std::unique_ptr<Backend>> members;
  members.push_back(std::make_unique<Scripted>([&](TaskSource& tasks) {
    const std::optional<Task> task = tasks.next({});
    for (std::size_t request = task->first_request(); request < task->end_request(); ++request)
      task->results[request].score = kMate;
    held.add();
    throw std::runtime_error("it fell off the bus");
  }));
  members.push_back(std::move(healthy));
  std::string notice;
  const FailoverOptions options{[&](const std::string& sentence) { notice = sentence; }};
  EXPECT_TRUE(run(with_failover(std::move(members), options)) == expected());
  EXPECT_TRUE(notice.ends_with("it fell off the bus"));
}

TEST_F(SchedulerTest, ACrossCheckOfEveryTaskChangesNothing) {
  std::vector<std::unique_ptr<Backend>> backends;
  backends.push_back(make_cross_checked(cpu(2), cpu(2), {1, SIZE_MAX, 2}));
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
      const SearchRequest request{.nodes = nodes};
      round.batch.add_unit({&request, 1});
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

std::uint32_t budget_of(const Task& task) {
  return task.batch->requests()[task.first_request()].nodes;
}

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
