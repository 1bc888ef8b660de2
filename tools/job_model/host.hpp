// A model of the host's cores, in simulated time.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <queue>
#include <vector>

#include "backend/scheduler.hpp"

namespace warpmate::job_model {

struct HostSettings {
  int cores = 16;
  /// All that a search costs away from the thread that feeds its card: planning, reasons, the
  /// sample that is checked, reading and writing. `warpmate_feed` measures it.
  double planning_seconds = 5e-6;
};

/// Each card has a real thread that feeds it, and a core for that. They take turns, the earliest in
/// simulated time first, so that no run differs from another. The other cores plan.
class Host {
 public:
  Host(const HostSettings& settings, int cards);

  /// These two begin and end a feeding thread's work.
  void enter(int card);
  void leave();
  /// Returns when all that happens earlier has happened.
  void sleep_until(double seconds);
  /// The step takes effect when a core has had the time for it.
  void post(PlanningStep step);
  /// When the next step takes effect, or the present time if there is none.
  [[nodiscard]] double next_step() const { return steps_.empty() ? now_ : steps_.begin()->first; }

 private:
  using Lock = std::unique_lock<std::mutex>;

  /// Runs steps until it is a feeding thread's turn. It needs the lock.
  void pass_turn();

  HostSettings settings_;
  std::size_t cards_;
  double now_ = 0;
  std::priority_queue<double, std::vector<double>, std::greater<>> cores_free_at_;
  std::multimap<double, std::function<void()>> steps_;

  std::mutex mutex_;
  std::condition_variable turn_changed_;
  std::map<int, double> wakes_at_;  // by card
  int turn_ = -1;
};

}  // namespace warpmate::job_model
