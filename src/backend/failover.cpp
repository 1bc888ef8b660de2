#include "backend/failover.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <set>
#include <utility>

#include "backend/cross_check.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate {
namespace {

class Failover {
 public:
  Failover(std::vector<std::unique_ptr<Backend>> members, FailoverOptions options)
      : members_(std::move(members)), options_(std::move(options)), has_failed_(members_.size()) {}

  [[nodiscard]] const Backend& member(std::size_t index) const { return *members_[index]; }
  [[nodiscard]] bool has_failed(std::size_t index) const {
    const std::scoped_lock lock(mutex_);
    return has_failed_[index] != 0;
  }
  [[nodiscard]] bool needs_whole_games() const {
    return std::ranges::any_of(members_, &Backend::needs_whole_games);
  }

  template <typename Call>
  auto call(std::size_t index, Call call) {
    while (true) {
      index = stand_in_for(index);
      try {
        return call(*members_[index]);
      } catch (const Cancelled&) {
        throw;
      } catch (const Disagreement&) {
        throw;
      } catch (const std::runtime_error& error) {
        if (!retire(index, error.what())) throw;
      }
    }
  }

  /// Does nothing if `backend` is serving these tasks already, as one that stands in usually is.
  void serve_once(Backend& backend, TaskSource& tasks, std::uint32_t nodes,
                  const std::stop_token& stop) {
    const std::pair call{&backend, &tasks};
    if (const std::scoped_lock lock(mutex_); !serving_.insert(call).second) return;
    const auto leave = [&](Failover* /*self*/) {
      const std::scoped_lock lock(mutex_);
      serving_.erase(call);
    };
    const std::unique_ptr<Failover, decltype(leave)> on_exit(this, leave);
    backend.serve(tasks, nodes, stop);
  }

 private:
  std::size_t stand_in_for(std::size_t index) const {
    const std::scoped_lock lock(mutex_);
    return has_failed_[index] != 0 ? std::ranges::find(has_failed_, 0) - has_failed_.begin()
                                   : index;
  }

  /// False for the last one.
  bool retire(std::size_t index, const std::string& cause) {
    const std::scoped_lock lock(mutex_);
    if (has_failed_[index] != 0) return true;
    if (std::ranges::count(has_failed_, 0) == 1) return false;
    has_failed_[index] = 1;
    options_.notify(fmt::format("{} has failed, and the other devices take its work: {}",
                                members_[index]->name(), cause));
    return true;
  }

  std::vector<std::unique_ptr<Backend>> members_;
  FailoverOptions options_;
  mutable std::mutex mutex_;
  std::vector<char> has_failed_;
  std::set<std::pair<Backend*, TaskSource*>> serving_;
};

class FailoverMember final : public Backend {
 public:
  FailoverMember(std::shared_ptr<Failover> failover, std::size_t index)
      : failover_(std::move(failover)), index_(index) {
    count_requests_of(failover_->member(index));
  }

  [[nodiscard]] std::string name() const override { return failover_->member(index_).name(); }
  [[nodiscard]] Capacity capacity(std::uint32_t nodes) const override {
    return failover_->has_failed(index_) ? Capacity{0, 0}
                                         : failover_->member(index_).capacity(nodes);
  }
  [[nodiscard]] int planning_threads() const override {
    return failover_->member(index_).planning_threads();
  }
  [[nodiscard]] bool needs_whole_games() const override { return failover_->needs_whole_games(); }

  void serve(TaskSource& tasks, std::uint32_t nodes, const std::stop_token& stop) override {
    failover_->call(index_,
                    [&](Backend& backend) { failover_->serve_once(backend, tasks, nodes, stop); });
  }
  std::vector<Score> evaluate(std::span<const Position> positions) override {
    return failover_->call(index_, [&](Backend& backend) { return backend.evaluate(positions); });
  }

 private:
  std::shared_ptr<Failover> failover_;
  std::size_t index_;
};

}  // namespace

std::vector<std::unique_ptr<Backend>> with_failover(std::vector<std::unique_ptr<Backend>> members,
                                                    const FailoverOptions& options) {
  std::vector<std::unique_ptr<Backend>> backends(members.size());
  const auto failover = std::make_shared<Failover>(std::move(members), options);
  for (std::size_t i = 0; i < backends.size(); ++i)
    backends[i] = std::make_unique<FailoverMember>(failover, i);
  return backends;
}

}  // namespace warpmate
