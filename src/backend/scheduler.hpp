// Streams the searches of many games through back ends. Each game asks for its next round as soon
// as its own last one is done, so none waits for another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <span>
#include <stop_token>

#include "backend/backend.hpp"

namespace warpmate {

/// The searches that a game needs before it can ask for more.
struct Round {
  Batch batch;  // empty when the game is done
  bool is_for_verifier = false;
  /// About how many nodes the later rounds will search one after another.
  std::uint64_t nodes_after = 0;
};

/// A game, or any other work, as a state machine. One thread at a time calls it.
class SearchPlan {
 public:
  SearchPlan() = default;
  SearchPlan(const SearchPlan&) = delete;
  SearchPlan& operator=(const SearchPlan&) = delete;
  virtual ~SearchPlan() = default;

  virtual Round ask() = 0;
  /// One result for each request of the round.
  virtual void receive(std::span<const SearchResult> results) = 0;
};

/// A plan of one round. It hands the results to `deliver`.
std::unique_ptr<SearchPlan> plan_of(Batch batch,
                                    std::function<void(std::span<const SearchResult>)> deliver);

/// Both functions run on the back ends' or the planners' threads. If one throws, so does
/// `Scheduler::run`.
struct Submission {
  std::size_t positions = 1;
  /// Called when its turn comes. Null means that there is nothing to search.
  std::function<std::unique_ptr<SearchPlan>()> start;
  /// Gets null, or why a back end gave it up.
  std::function<void(const std::exception_ptr&)> done = [](const std::exception_ptr& failure) {
    if (failure) std::rethrow_exception(failure);
  };
};

/// Takes one game from the results of a round to its next round.
struct PlanningStep {
  std::size_t searches;  // whose results it takes in
  std::function<void()> run;
};

/// Any number of threads may call `add` and `close` at once, before or during the one `run`.
class Scheduler {
 public:
  Scheduler();
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  ~Scheduler();

  /// Does not wait. Submissions are started in order, and may be done in any.
  void add(Submission submission);
  /// From now on, only a submission's `done` may add more.
  void close();

  /// Before `run`. Steps that would go to planning threads go to `post` instead, which is for
  /// models of a host. It must only store them, to be run later.
  void plan_with(std::function<void(PlanningStep)> post);

  /// Until it is closed and all is done. `nodes` is the usual budget of a search. `verifier` may be
  /// null if no round is for it. The first back end runs on this thread.
  void run(std::span<Backend* const> backends, Backend* verifier, std::uint32_t nodes,
           const std::stop_token& stop);

  /// Closes it first.
  void run(Backend& backend, Backend* verifier, std::uint32_t nodes, const std::stop_token& stop);

 private:
  class State;
  friend struct Task::Claim;

  std::unique_ptr<State> state_;
};

/// How many positions may lie between the oldest game that is not done and the newest that is read,
/// so that writing in order does not hold up back ends with so many in flight.
inline std::size_t read_ahead_for(std::size_t positions_in_flight) {
  return 3 * positions_in_flight;
}

}  // namespace warpmate
