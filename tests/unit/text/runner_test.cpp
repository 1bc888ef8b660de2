#include "pipeline/runner.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <stdexcept>

#include "warpmate/base/cancelled.hpp"

namespace warpmate {
namespace {

constexpr std::size_t kPositionsAnEntry = 100;
constexpr int kThreads = 3;

/// Only its appetite matters: the tests' own search stage does the rest.
class Eater final : public Backend {
 public:
  explicit Eater(Capacity appetite) : appetite_(appetite) {}

  [[nodiscard]] std::string name() const override { return "eater"; }
  [[nodiscard]] Capacity appetite(std::uint32_t /*nodes*/) const override { return appetite_; }
  std::vector<SearchResult> search(const Batch& /*batch*/,
                                   const std::stop_token& /*stop*/) override {
    return {};
  }
  std::vector<Score> evaluate(std::span<const Position> /*positions*/) override { return {}; }

 private:
  Capacity appetite_;
};

constexpr Capacity kLarge{2, 60'000};
constexpr Capacity kSmall{3, 200};

bool is_large(const Backend& backend) { return backend.appetite(1).positions == kLarge.positions; }

void await(const std::atomic<int>& counter, int least) {
  for (int seen = counter; seen < least; seen = counter) counter.wait(seen);
}

void count(std::atomic<int>& counter) {
  ++counter;
  counter.notify_all();
}

class RunnerTest : public testing::Test {
 protected:
  void run(std::uint64_t entries, const std::vector<Capacity>& appetites) {
    const auto read = [&](const std::stop_token& /*stop*/) -> std::unique_ptr<Entry> {
      if (read_ == entries) return nullptr;
      auto entry = std::make_unique<Entry>();
      entry->game.number = ++read_;
      return entry;
    };
    const auto open = [&](bool input_is_large) {
      input_is_large_ = input_is_large;
      Backends backends;
      for (const Capacity appetite : appetites)
        backends.push_back(std::make_unique<Eater>(appetite));
      return backends;
    };
    const auto search = [&](std::span<Entry* const> batch, Backend& backend,
                            const std::stop_token& /*stop*/) {
      on_search_(batch.size() * kPositionsAnEntry, backend);
      for (Entry* const entry : batch) entry->output += "searched";
    };
    const auto write = [&](const Entry& entry) {
      EXPECT_EQ(entry.game.number, ++written_);
      EXPECT_EQ(entry.output, "searched, finished");
      most_held_ = std::max(most_held_, read_ - written_);
    };
    read_ = written_ = 0;
    run_stages({.read = read,
                .prepare = [](Entry& entry) { entry.positions = kPositionsAnEntry; },
                .search = SearchStage{1, large_input_, open, search},
                .finish = [](Entry& entry) { entry.output += ", finished"; },
                .write = write,
                .report = [](const Progress& /*progress*/) {}},
               kThreads, stop_.get_token());
    EXPECT_EQ(written_, entries);
  }

  std::function<void(std::size_t, const Backend&)> on_search_ = [](std::size_t, const Backend&) {};
  std::size_t large_input_ = 0;
  std::stop_source stop_;
  std::atomic<std::uint64_t> read_ = 0;
  std::uint64_t written_ = 0;
  std::uint64_t most_held_ = 0;
  bool input_is_large_ = false;
};

TEST_F(RunnerTest, WritesEverythingInOrderAndHoldsLittle) {
  for (const std::uint64_t entries : {0, 1, 200'000}) run(entries, {kSmall});
  // At worst the window's 16 MiB are full, and the writer has taken as many before.
  EXPECT_LT(most_held_, 33'000U);
}

TEST_F(RunnerTest, FillsEveryLargeCallButTheLast) {
  std::atomic<int> full_calls = 0;
  std::atomic<int> short_calls = 0;
  on_search_ = [&](std::size_t positions, const Backend& backend) {
    if (is_large(backend)) ++(positions >= kLarge.positions ? full_calls : short_calls);
  };
  run(30'000, {kLarge, kSmall});
  EXPECT_GE(full_calls, kLarge.callers);
  EXPECT_LE(short_calls, 1);
}

TEST_F(RunnerTest, KeepsFeedingLargeCallsWhileSmallOnesAreStuck) {
  std::atomic<int> large_calls = 0;
  std::atomic<int> small_calls = 0;
  on_search_ = [&](std::size_t /*positions*/, const Backend& backend) {
    count(is_large(backend) ? large_calls : small_calls);
    // The small calls outlast two more rounds of large ones; a stalled window would hang here.
    await(is_large(backend) ? small_calls : large_calls,
          is_large(backend) ? 1 : 3 * kLarge.callers);
  };
  run(30'000, {kLarge, kSmall});
  EXPECT_GE(small_calls, 1);
}

TEST_F(RunnerTest, ReadsAheadToTellWhetherTheInputIsLarge) {
  large_input_ = 2'000 * kPositionsAnEntry;
  run(1'999, {kSmall});
  EXPECT_FALSE(input_is_large_);
  run(2'000, {kSmall});
  EXPECT_TRUE(input_is_large_);
}

TEST_F(RunnerTest, PassesOnAFailure) {
  on_search_ = [](std::size_t, const Backend&) { throw std::domain_error("the device failed"); };
  EXPECT_THROW(run(30'000, {kLarge, kSmall}), std::domain_error);
}

TEST_F(RunnerTest, StopsWhenAsked) {
  on_search_ = [&](std::size_t, const Backend&) { stop_.request_stop(); };
  EXPECT_THROW(run(30'000, {kSmall}), Cancelled);
  EXPECT_LT(read_, 30'000U);
}

}  // namespace
}  // namespace warpmate
