#include "warpmate/backend/failover.hpp"

#include <algorithm>
#include <mutex>

#include "warpmate/base/cancelled.hpp"
#include "warpmate/notation/fen.hpp"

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
    options_.notify(members_[index]->name() +
                    " has failed, and the other devices take its work: " + cause);
    return true;
  }

  std::vector<std::unique_ptr<Backend>> members_;
  FailoverOptions options_;
  mutable std::mutex mutex_;
  std::vector<char> has_failed_;
};

class FailoverMember final : public Backend {
 public:
  FailoverMember(std::shared_ptr<Failover> failover, std::size_t index)
      : failover_(std::move(failover)), index_(index) {
    count_jobs_of(failover_->member(index));
  }

  [[nodiscard]] std::string name() const override { return failover_->member(index_).name(); }
  [[nodiscard]] Capacity appetite(std::uint32_t nodes) const override {
    return failover_->has_failed(index_) ? Capacity{0, 0}
                                         : failover_->member(index_).appetite(nodes);
  }
  std::vector<SearchResult> search(const Batch& batch, const std::stop_token& stop) override {
    return failover_->call(index_, [&](Backend& backend) { return backend.search(batch, stop); });
  }
  std::vector<Score> evaluate(std::span<const Position> positions) override {
    return failover_->call(index_, [&](Backend& backend) { return backend.evaluate(positions); });
  }

 private:
  std::shared_ptr<Failover> failover_;
  std::size_t index_;
};

class CrossChecked final : public Backend {
 public:
  CrossChecked(std::unique_ptr<Backend> tested, std::unique_ptr<Backend> reference,
               std::size_t every)
      : tested_(std::move(tested)), reference_(std::move(reference)), every_(every) {
    count_jobs_of(*tested_);
  }

  [[nodiscard]] std::string name() const override { return tested_->name() + ", cross-checked"; }
  [[nodiscard]] Capacity appetite(std::uint32_t nodes) const override {
    return tested_->appetite(nodes);
  }
  std::vector<Score> evaluate(std::span<const Position> positions) override {
    return tested_->evaluate(positions);
  }

  std::vector<SearchResult> search(const Batch& batch, const std::stop_token& stop) override {
    std::vector<SearchResult> results = tested_->search(batch, stop);
    std::vector<WorkUnit> sample;
    const std::size_t count = batch.units().size();
    // The start moves on with each call, so that every warp is tried in time.
    for (std::size_t i = count > 0 ? calls_++ % std::min(count, every_) : 0; i < count; i += every_)
      sample.push_back(batch.units()[i]);
    const std::vector<SearchResult> expected = reference_->search(batch.only(sample), stop);
    auto next = expected.begin();
    for (const WorkUnit& unit : sample) {
      for (std::size_t job = unit.first_job; job < unit.first_job + unit.job_count; ++job) {
        if (results[job] == *next++) continue;
        throw Disagreement(
            tested_->name() + " differs from the CPU in " + to_fen(batch.jobs()[job].position) +
            ". Run `warpmate selftest`, and do not trust what this device has written");
      }
    }
    return results;
  }

 private:
  std::unique_ptr<Backend> tested_, reference_;
  std::size_t every_;
  std::atomic<std::size_t> calls_ = 0;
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

std::unique_ptr<Backend> make_cross_checked(std::unique_ptr<Backend> tested,
                                            std::unique_ptr<Backend> reference, std::size_t every) {
  return std::make_unique<CrossChecked>(std::move(tested), std::move(reference), every);
}

}  // namespace warpmate
