// The ordered stages, with the real scheduler and CPU back end in the middle.
#include "pipeline/runner.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>
#include <thread>

#include "backend/cpu.hpp"
#include "engine/network_file.hpp"
#include "pipeline/searching.hpp"
#include "support.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate::testing {
namespace {

constexpr std::size_t kPositionsAnEntry = 100;

struct Entry final : Item {
  [[nodiscard]] std::size_t bytes() const override { return 2000; }

  std::uint64_t number = 0;
  std::string output;
};

class RunnerTest : public ::testing::Test {
 protected:
  void run(std::uint64_t entries, int threads = 3) {
    const auto read = [&](const std::stop_token& /*stop*/) -> std::unique_ptr<Entry> {
      on_read_(read_);
      if (read_ == entries) return nullptr;
      auto entry = std::make_unique<Entry>();
      entry->number = ++read_;
      return entry;
    };
    const auto write = [&](const Entry& entry) {
      EXPECT_EQ(entry.number, written_.value() + 1);
      EXPECT_EQ(entry.output, entry.positions > 0 ? "searched, finished" : ", finished");
      most_held_ = std::max(most_held_, read_ - entry.number);
      written_.add();
    };
    const auto prepare = [](Entry& entry) {
      entry.positions = entry.number % 7 == 0 ? 0 : kPositionsAnEntry;
    };
    const std::unique_ptr<SearchStage> search = make_stage(threads);
    run_stages<Entry>({.read = read,
                       .prepare = prepare,
                       .search = search.get(),
                       .finish = [](Entry& entry) { entry.output += ", finished"; },
                       .write = write,
                       .report = [](const Progress& /*progress*/) {}},
                      threads, stop_.get_token());
    EXPECT_EQ(written_.value(), entries);
  }

  std::function<void(std::uint64_t)> on_read_ = [](std::uint64_t /*count*/) {};
  std::function<void(const Entry&)> on_search_ = [](const Entry& /*entry*/) {};
  std::size_t large_input_ = 0;
  bool is_static_ = false;
  std::stop_source stop_;
  std::atomic<std::uint64_t> read_ = 0;
  Counter written_;
  std::uint64_t most_held_ = 0;
  bool input_is_large_ = false;

 private:
  std::unique_ptr<SearchStage> make_stage(int threads) {
    const auto open = [this, threads](bool input_is_large) {
      input_is_large_ = input_is_large;
      Backends backends;
      backends.push_back(make_cpu_backend({&embedded_network()}, {.threads = threads}));
      return backends;
    };
    const auto mark = [this](Items entries) {
      for (Item* const item : entries) {
        auto& entry = static_cast<Entry&>(*item);
        on_search_(entry);
        entry.output += "searched";
      }
    };
    if (is_static_) {
      return make_batching_stage({open, large_input_},
                                 [mark](Items entries, Backend& /*backend*/) { mark(entries); });
    }
    const auto plan = [mark](Items entries) {
      Batch batch;
      const SearchRequest request{.position = Position::start().after_null_move(),
                                  .root_moves = RootMoves::Only};
      batch.add_unit({&request, 1});
      return plan_of(batch, [=](std::span<const SearchResult> /*results*/) { mark(entries); });
    };
    return make_streaming_stage({open, large_input_}, {.nodes = 100'000, .plan = plan});
  }
};

TEST_F(RunnerTest, EndsOnAnEmptyInput) { run(0); }

TEST_F(RunnerTest, WritesEverythingInOrderAndHoldsLittle) {
  run(8'000);
  // The buffer's 66,000 positions, a slice for each thread, and as many in the writer's hands.
  EXPECT_LT(most_held_, 3'500U);
}

TEST_F(RunnerTest, WritesStaticScoresInOrder) {
  is_static_ = true;
  run(8'000);
}

TEST_F(RunnerTest, LaterEntriesGoOnWhileTheFirstIsStuck) {
  Counter searched;
  on_search_ = [&](const Entry& entry) {
    if (entry.number > 1) return searched.add();
    searched.await(300);
    EXPECT_EQ(written_.value(), 0);
  };
  run(2'000);
}

TEST_F(RunnerTest, OneThreadWritesAllThatHasComeWhileTheInputStalls) {
  constexpr int kBeforeTheStall = 250;
  on_read_ = [&](std::uint64_t count) {
    if (count == kBeforeTheStall) written_.await(kBeforeTheStall);
  };
  run(300, 1);
}

TEST_F(RunnerTest, ReadsAheadAndFindsASmallInput) {
  large_input_ = 1'200 * kPositionsAnEntry;
  run(1'398);
  EXPECT_FALSE(input_is_large_);
}

TEST_F(RunnerTest, ReadsAheadAndFindsALargeInput) {
  large_input_ = 1'200 * kPositionsAnEntry;
  run(1'399);
  EXPECT_TRUE(input_is_large_);
}

TEST_F(RunnerTest, PassesOnAFailure) {
  on_search_ = [](const Entry& /*entry*/) { throw std::domain_error("the plan failed"); };
  EXPECT_THROW(run(30'000), std::domain_error);
}

TEST_F(RunnerTest, StopsWhenAsked) {
  on_search_ = [&](const Entry& /*entry*/) { stop_.request_stop(); };
  EXPECT_THROW(run(30'000), Cancelled);
  EXPECT_LT(read_, 30'000U);
}

}  // namespace
}  // namespace warpmate::testing
