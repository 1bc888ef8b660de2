#include "pipeline/searching.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

#include "backend/threads.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate {
namespace {

class BackendStage : public SearchStage {
 public:
  BackendStage(BackendSupply supply, std::uint32_t nodes)
      : supply_(std::move(supply)), nodes_(nodes) {}

  [[nodiscard]] std::size_t large_input() const final { return supply_.large_input; }

  std::size_t open(bool input_is_large) final {
    owned_ = supply_.open(input_is_large);
    std::size_t in_flight = 0;
    for (const std::unique_ptr<Backend>& backend : owned_) {
      backends_.push_back(backend.get());
      in_flight += backend->capacity(nodes_).in_flight();
    }
    return read_ahead_for(in_flight);
  }

  [[nodiscard]] std::uint64_t searches_finished() const final {
    std::uint64_t searches = 0;
    for (const Backend* const backend : backends_) searches += backend->requests_finished();
    return searches;
  }

 protected:
  [[nodiscard]] std::span<Backend* const> backends() const { return backends_; }

 private:
  BackendSupply supply_;
  std::uint32_t nodes_;
  Backends owned_;
  std::vector<Backend*> backends_;
};

class StreamingStage final : public BackendStage {
 public:
  StreamingStage(BackendSupply supply, Searching searching)
      : BackendStage(std::move(supply), searching.nodes), searching_(std::move(searching)) {}

  void add(Items items) override {
    while (!items.empty()) {
      const Items first = items.first(std::min(items.size(), searching_.items_a_plan));
      items = items.subspan(first.size());
      const auto group = std::make_shared<const std::vector<Item*>>(first.begin(), first.end());
      std::size_t positions = 0;
      for (const Item* const item : first) positions += item->positions;
      scheduler_.add({positions, [this, group] { return searching_.plan(*group); },
                      [this, group](const std::exception_ptr& failure) {
                        if (failure) searching_.give_up(*group, failure);
                        hand_back_(*group);
                      }});
    }
  }

  void close() override { scheduler_.close(); }

  void run(const HandBack& hand_back, const std::stop_token& stop) override {
    hand_back_ = hand_back;
    scheduler_.run(backends(), searching_.verifier, searching_.nodes, stop);
  }

 private:
  Searching searching_;
  HandBack hand_back_;
  Scheduler scheduler_;
};

class BatchingStage final : public BackendStage {
 public:
  BatchingStage(BackendSupply supply, std::function<void(Items, Backend&)> score)
      : BackendStage(std::move(supply), 0), score_(std::move(score)) {}

  void add(Items items) override {
    const std::scoped_lock lock(mutex_);
    waiting_.insert(waiting_.end(), items.begin(), items.end());
    changed_.notify_one();
  }

  void close() override {
    const std::scoped_lock lock(mutex_);
    is_closed_ = true;
    changed_.notify_all();
  }

  void run(const HandBack& hand_back, const std::stop_token& stop) override {
    std::vector<std::pair<Backend*, std::size_t>> callers;
    for (Backend* const backend : backends()) {
      const Capacity capacity = backend->capacity(0);
      callers.insert(callers.end(), std::max(capacity.callers, 1),
                     {backend, std::max<std::size_t>(capacity.positions, 1)});
    }
    run_on_threads(callers.size(), stop, [&](std::size_t i, const std::stop_token& token) {
      for (std::vector<Item*> batch; !(batch = take(callers[i].second, token)).empty();) {
        score_(batch, *callers[i].first);
        hand_back(batch);
      }
    });
  }

 private:
  /// Empty at the end.
  std::vector<Item*> take(std::size_t most, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, stop, [&] { return !waiting_.empty() || is_closed_; });
    throw_if_stopped(stop);
    const auto end = waiting_.begin() + std::min(most, waiting_.size());
    std::vector<Item*> batch(waiting_.begin(), end);
    waiting_.erase(waiting_.begin(), end);
    if (!waiting_.empty()) changed_.notify_one();
    return batch;
  }

  std::function<void(Items, Backend&)> score_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Item*> waiting_;
  bool is_closed_ = false;
};

}  // namespace

std::unique_ptr<SearchStage> make_streaming_stage(BackendSupply supply, Searching searching) {
  return std::make_unique<StreamingStage>(std::move(supply), std::move(searching));
}

std::unique_ptr<SearchStage> make_batching_stage(BackendSupply supply,
                                                 std::function<void(Items, Backend&)> score) {
  return std::make_unique<BatchingStage>(std::move(supply), std::move(score));
}

}  // namespace warpmate
