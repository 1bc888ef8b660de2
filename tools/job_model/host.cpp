#include "job_model/host.hpp"

#include <algorithm>
#include <stdexcept>

namespace warpmate::job_model {

Host::Host(const HostSettings& settings, int cards) : settings_(settings), cards_(cards) {
  if (settings.cores <= cards) throw std::invalid_argument("the host needs more cores than cards");
  for (int core = cards; core < settings.cores; ++core) cores_free_at_.push(0);
}

void Host::enter(int card) {
  Lock lock(mutex_);
  wakes_at_[card] = 0;
  if (wakes_at_.size() == cards_) pass_turn();
  turn_changed_.wait(lock, [&] { return turn_ == card; });
}

void Host::leave() {
  const Lock lock(mutex_);
  wakes_at_.erase(turn_);
  pass_turn();
}

void Host::sleep_until(double seconds) {
  Lock lock(mutex_);
  const int card = turn_;
  // Cards are set up, and released, outside their threads' turns.
  if (card < 0) return;
  wakes_at_[card] = seconds;
  pass_turn();
  turn_changed_.wait(lock, [&] { return turn_ == card; });
}

void Host::post(PlanningStep step) {
  const double end = std::max(now_, cores_free_at_.top()) +
                     settings_.planning_seconds * static_cast<double>(step.searches);
  cores_free_at_.pop();
  cores_free_at_.push(end);
  steps_.emplace(end, std::move(step.run));
}

void Host::pass_turn() {
  const auto next =
      std::ranges::min_element(wakes_at_, {}, [](const auto& card) { return card.second; });
  turn_ = -1;
  if (next == wakes_at_.end()) return;
  while (!steps_.empty() && steps_.begin()->first <= next->second) {
    const auto step = steps_.extract(steps_.begin());
    now_ = step.key();
    step.mapped()();
  }
  now_ = std::max(now_, next->second);
  turn_ = next->first;
  turn_changed_.notify_all();
}

}  // namespace warpmate::job_model
