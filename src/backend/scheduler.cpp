#include "backend/scheduler.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <list>
#include <mutex>
#include <queue>
#include <stdexcept>
#include <utility>

#include "backend/threads.hpp"
#include "backend/work_queue.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate {
namespace {

using Lock = std::unique_lock<std::mutex>;

/// A game that has waited while the back ends' whole capacity went past it is as urgent as one with
/// so many searches more to do. That bounds how long the output waits for it.
constexpr double kAgeInSearches = 4;

/// No game is started while the planners have this part of the back ends' capacity in hand.
constexpr std::size_t kBacklogDivisor = 8;

class OneRound final : public SearchPlan {
 public:
  OneRound(Batch batch, std::function<void(std::span<const SearchResult>)> deliver)
      : batch_(std::move(batch)), deliver_(std::move(deliver)) {}

  Round ask() override { return {std::exchange(batch_, {})}; }
  void receive(std::span<const SearchResult> results) override { deliver_(results); }

 private:
  Batch batch_;
  std::function<void(std::span<const SearchResult>)> deliver_;
};

}  // namespace

struct ScheduledGame;

struct Task::Claim {
  Scheduler::State* scheduler;
  std::list<ScheduledGame>::iterator game;
  std::span<const WorkUnit> units;
  const Batch::Game* moves;
};

/// A submission that has been started. Its round belongs to the threads that hold its tasks, and
/// the rest to whichever hands back the last of them.
struct ScheduledGame {
  Submission submission;
  std::uint64_t positions_before;  // in the submissions that were started earlier
  std::unique_ptr<SearchPlan> plan{};
  Round round{};
  std::vector<SearchResult> results{};
  std::vector<Task::Claim> claims{};
  std::size_t unfinished = 0;
  std::exception_ptr failure{};
};

class Scheduler::State {
 public:
  void add(Submission submission) {
    const Lock lock(mutex_);
    pending_.push_back(std::move(submission));
    main_.changed.notify_one();
  }

  void plan_with(std::function<void(PlanningStep)> post) { post_ = std::move(post); }

  void close() {
    const Lock lock(mutex_);
    is_closed_ = true;
    notify_if_ended();
  }

  void run(std::span<Backend* const> backends, Backend* verifier, std::uint32_t nodes,
           const std::stop_token& stop) {
    std::vector<std::pair<Backend*, Queue*>> servers;
    int planning_threads = 0;
    for (Backend* const backend : backends) {
      servers.emplace_back(backend, &main_);
      most_in_flight_ += backend->capacity(nodes).in_flight();
      planning_threads = std::max(planning_threads, backend->planning_threads());
    }
    if (post_) {
      planning_threads = 0;
    } else if (planning_threads > 0) {
      post_ = [this](PlanningStep step) { planners_.post(std::move(step.run)); };
    }
    if (verifier != nullptr) servers.emplace_back(verifier, &verifying_);
    for (const auto& [backend, queue] : servers) queue->whole_games |= backend->needs_whole_games();
    has_verifier_ = verifier != nullptr;
    urgency_a_position_ =
        kAgeInSearches * nodes / static_cast<double>(std::max<std::size_t>(most_in_flight_, 1));
    try {
      throw_if_stopped(stop);
      std::atomic<std::size_t> serving = servers.size();
      run_on_threads(servers.size() + planning_threads, stop,
                     [&](std::size_t i, const std::stop_token& token) {
                       if (i >= servers.size()) return planners_.serve(token);
                       servers[i].first->serve(*servers[i].second, nodes, token);
                       if (--serving == 0) planners_.close();
                     });
    } catch (const Cancelled&) {
      if (failure_) std::rethrow_exception(failure_);
      throw;
    }
    if (const Lock lock(mutex_); !has_ended())
      throw std::logic_error("the back ends left tasks undone");
  }

  void put_back(Task::Claim& claim) {
    const Lock lock(mutex_);
    enqueue(claim);
  }

 private:
  struct Waiting {
    double urgency;
    std::uint64_t order;
    Task::Claim* claim;

    bool operator<(const Waiting& other) const {
      return urgency != other.urgency ? urgency < other.urgency : order > other.order;
    }
  };

  struct Queue final : TaskSource {
    explicit Queue(State& owner) : state(owner) {}

    std::optional<Task> take() override { return state.take(*this); }
    bool wait(const std::stop_token& stop) override { return state.wait(*this, stop); }
    void finish(Task task) override { state.hand_back(*task.claim.release(), nullptr); }
    void fail(Task task, std::exception_ptr cause) override {
      state.hand_back(*task.claim.release(), cause);
    }

    State& state;
    bool whole_games = false;
    std::priority_queue<Waiting> waiting;
    std::condition_variable_any changed;
  };

  Queue& queue_of(const Round& round) { return round.is_for_verifier ? verifying_ : main_; }
  [[nodiscard]] bool has_ended() const { return is_closed_ && pending_.empty() && games_.empty(); }
  [[nodiscard]] bool may_start(const Queue& queue) const {
    return &queue == &main_ && !pending_.empty() &&
           being_planned_ <= most_in_flight_ / kBacklogDivisor;
  }

  void notify_if_ended() {
    if (!has_ended()) return;
    main_.changed.notify_all();
    verifying_.changed.notify_all();
  }

  bool wait(Queue& queue, const std::stop_token& stop) {
    Lock lock(mutex_);
    queue.changed.wait(lock, stop,
                       [&] { return !queue.waiting.empty() || may_start(queue) || has_ended(); });
    // This thread's device may fail before it takes a task, so another is woken as well.
    queue.changed.notify_one();
    throw_if_stopped(stop);
    return !has_ended();
  }

  std::optional<Task> take(Queue& queue) {
    Lock lock(mutex_);
    // Starting games before the queue runs dry finds the long searches while there is still other
    // work to do beside them.
    if (may_start(queue) && in_flight_ < most_in_flight_) start_next(lock);
    while (may_start(queue) && queue.waiting.empty()) start_next(lock);
    if (queue.waiting.empty()) return std::nullopt;
    Task::Claim* const claim = queue.waiting.top().claim;
    queue.waiting.pop();
    if (!queue.waiting.empty() || may_start(queue)) queue.changed.notify_one();
    ScheduledGame& game = *claim->game;
    return Task{&game.round.batch, claim->units, claim->moves, game.results,
                std::unique_ptr<Task::Claim, Task::PutBack>(claim)};
  }

  void start_next(Lock& lock) {
    const auto game = games_.insert(games_.end(), {std::move(pending_.front()), started_});
    pending_.pop_front();
    in_flight_ += game->submission.positions;
    started_ += game->submission.positions;
    advance(game, lock);
  }

  void hand_back(const Task::Claim& claim, const std::exception_ptr& failure) {
    Lock lock(mutex_);
    if (failure) claim.game->failure = failure;
    if (--claim.game->unfinished == 0) advance(claim.game, lock);
  }

  /// Has the game taken to its next round or to its end, by a planner if there are any.
  void advance(std::list<ScheduledGame>::iterator game, Lock& lock) {
    if (!post_) return take_step(game, lock);
    being_planned_ += game->submission.positions;
    post_({game->results.size(), [this, game] {
             Lock own(mutex_);
             const std::size_t planned = game->submission.positions;
             take_step(game, own);
             being_planned_ -= planned;
             if (may_start(main_)) main_.changed.notify_one();
           }});
  }

  /// The lock is let go meanwhile.
  void take_step(std::list<ScheduledGame>::iterator game, Lock& lock) {
    lock.unlock();
    try {
      plan_round(game);
    } catch (...) {
      // It is no failure of the device on whose thread it happened.
      lock.lock();
      if (!failure_) failure_ = std::current_exception();
      throw Cancelled();
    }
    lock.lock();
    game->unfinished = game->claims.size();
    for (Task::Claim& claim : game->claims) enqueue(claim);
    if (game->unfinished > 0) return;
    in_flight_ -= game->submission.positions;
    games_.erase(game);
    notify_if_ended();
  }

  void plan_round(std::list<ScheduledGame>::iterator game) {
    if (!game->plan) {
      game->plan = game->submission.start();
    } else if (!game->failure) {
      game->plan->receive(game->results);
    }
    game->round = game->plan && !game->failure ? game->plan->ask() : Round{};
    game->results.assign(game->round.batch.requests().size(), {});
    if (game->round.is_for_verifier && !has_verifier_)
      throw std::logic_error("a round is for a verifier, and there is none");
    cut_into_tasks(game);
    if (!game->claims.empty()) return;
    game->plan.reset();
    game->submission.done(game->failure);
  }

  void cut_into_tasks(std::list<ScheduledGame>::iterator game) {
    const Batch& batch = game->round.batch;
    const bool whole_games = queue_of(game->round).whole_games;
    std::vector<Task::Claim>& claims = game->claims;
    claims.clear();
    std::span games = batch.games();
    for (const WorkUnit& unit : batch.units()) {
      while (!games.empty() && games.front().end_request <= unit.first_request)
        games = games.subspan(1);
      const Batch::Game* const moves =
          !games.empty() && games.front().first_request <= unit.first_request ? games.data()
                                                                              : nullptr;
      if (whole_games && moves != nullptr && !claims.empty() && claims.back().moves == moves) {
        claims.back().units = {claims.back().units.data(), &unit + 1};
      } else {
        claims.push_back({this, game, {&unit, 1}, moves});
      }
    }
  }

  /// The task that heads the longest chain of searches goes first, so that a job does not end with
  /// most of a card idle.
  void enqueue(Task::Claim& claim) {
    const ScheduledGame& game = *claim.game;
    std::uint64_t chain = game.round.nodes_after;
    for (const WorkUnit& unit : claim.units) chain += cost_of(game.round.batch.requests_of(unit));
    Queue& queue = queue_of(game.round);
    queue.waiting.push({static_cast<double>(chain) -
                            urgency_a_position_ * static_cast<double>(game.positions_before),
                        ++enqueued_, &claim});
    queue.changed.notify_one();
  }

  // Set before the back ends start.
  std::size_t most_in_flight_ = 0;  // in positions, unless a back end would otherwise be idle
  double urgency_a_position_ = 0;
  bool has_verifier_ = false;
  std::function<void(PlanningStep)> post_;  // empty where the back ends' own threads plan
  WorkQueue planners_;

  std::mutex mutex_;
  std::deque<Submission> pending_;
  std::list<ScheduledGame> games_;
  Queue main_{*this};
  Queue verifying_{*this};
  std::size_t in_flight_ = 0;
  std::size_t being_planned_ = 0;  // the positions of the games whose steps are posted
  std::uint64_t started_ = 0;
  std::uint64_t enqueued_ = 0;
  bool is_closed_ = false;
  std::exception_ptr failure_;  // of a plan
};

void Task::PutBack::operator()(Claim* claim) const noexcept { claim->scheduler->put_back(*claim); }

std::unique_ptr<SearchPlan> plan_of(Batch batch,
                                    std::function<void(std::span<const SearchResult>)> deliver) {
  return std::make_unique<OneRound>(std::move(batch), std::move(deliver));
}

Scheduler::Scheduler() : state_(std::make_unique<State>()) {}
Scheduler::~Scheduler() = default;

void Scheduler::add(Submission submission) { state_->add(std::move(submission)); }
void Scheduler::plan_with(std::function<void(PlanningStep)> post) {
  state_->plan_with(std::move(post));
}
void Scheduler::close() { state_->close(); }

void Scheduler::run(std::span<Backend* const> backends, Backend* verifier, std::uint32_t nodes,
                    const std::stop_token& stop) {
  state_->run(backends, verifier, nodes, stop);
}

void Scheduler::run(Backend& backend, Backend* verifier, std::uint32_t nodes,
                    const std::stop_token& stop) {
  close();
  Backend* const only = &backend;
  run({&only, 1}, verifier, nodes, stop);
}

}  // namespace warpmate
