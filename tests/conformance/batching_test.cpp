// The GPU back end on emulated machines that are short of memory, or that fail.
#include <gtest/gtest.h>

#include "backend/cpu.hpp"
#include "backend/gpu.hpp"
#include "engine/network_file.hpp"
#include "engine/search_state.hpp"
#include "perft/counter.hpp"
#include "runtime/api.hpp"
#include "runtime/resources.hpp"
#include "simt/control.hpp"
#include "support/positions.hpp"

namespace warpmate::testing {
namespace {

std::unique_ptr<Backend> open(int ordinal = 0) {
  return make_gpu_backend({&embedded_network()}, survey_gpus().gpus.at(ordinal), {.streams = 1});
}

std::size_t differences(Backend& backend, const Batch& batch) {
  return cross_check(backend, *make_cpu_backend({&embedded_network()}, {}), batch).size();
}

/// Five short requests in two units.
Batch small_batch() {
  const std::vector<SearchRequest> requests(4, {.position = Position::start(), .nodes = 30});
  Batch batch;
  batch.add_unit(requests);
  batch.add_unit({requests.data(), 1});
  return batch;
}

TEST(Batching, RunsFewerWarpsInLittleMemory) {
  const simt::ScopedMachine machine(
      {.multiprocessors = 8, .memory = sizeof(Network) + 2 * sizeof(SearchState)});
  const std::unique_ptr<Backend> backend = open();
  EXPECT_EQ(differences(*backend, trial_batch({}, 30)), 0U);
  const std::vector<Position> many(3 * backend->capacity(0).positions, Position::start());
  EXPECT_EQ(backend->evaluate(many), make_cpu_backend({&embedded_network()}, {})->evaluate(many));
}

TEST(Batching, ShrinksABatchWhenAnotherProcessTakesMemory) {
  const simt::ScopedMachine machine({.multiprocessors = 8, .memory = sizeof(Network) + (16 << 20)});
  const std::unique_ptr<Backend> backend = open();
  const SearchRequest request{.position = Position::start(), .nodes = 20};
  Batch batch;
  for (int i = 0; i < 16; ++i) batch.add_unit({&request, 1});
  gpu::DeviceBuffer<char> taken;
  taken.reserve(gpu::free_device_memory() - 3 * sizeof(SearchState));
  EXPECT_EQ(differences(*backend, batch), 0U);
}

TEST(Batching, SaysSoWhenNotOneSearchFits) {
  const simt::ScopedMachine machine({.memory = sizeof(Network) + 3 * sizeof(SearchState) / 2});
  const SearchRequest request{.position = Position::start(), .nodes = 1'000'000};
  Batch batch;
  batch.add_unit({&request, 1});
  try {
    open()->search(batch, {});
    FAIL() << "the search ran";
  } catch (const gpu::DeviceError& error) {
    EXPECT_TRUE(std::string(error.what()).starts_with("the GPU has too little free memory"));
  }
}

TEST(Batching, KeepsTwoDevicesApart) {
  const simt::ScopedMachine machine({.devices = 2});
  const std::unique_ptr<Backend> first = open(0);
  const std::unique_ptr<Backend> second = open(1);
  EXPECT_EQ(differences(*first, small_batch()), 0U);
  EXPECT_EQ(differences(*second, small_batch()), 0U);
}

TEST(Batching, ReportsTheFailureOfAnyCallAndLeaksNothing) {
  std::int64_t calls = 0;
  {
    const simt::ScopedMachine machine;
    differences(*open(), small_batch());
    calls = simt::calls_made(simt::Call::Any);
  }
  ASSERT_GT(calls, 20);
  for (std::int64_t successes = 0; successes < calls; ++successes) {
    const simt::ScopedMachine machine;
    simt::fail_call(simt::Call::Any, successes);
    EXPECT_THROW(differences(*open(), small_batch()), gpu::DeviceError) << "call " << successes;
    EXPECT_EQ(simt::live_resources(), 0U);
  }
}

TEST(Batching, PerftTakesOnlyItsShareOfMemory) {
  constexpr std::size_t kMemory = 20 << 20;
  const simt::ScopedMachine machine({.memory = kMemory});
  const auto counter = make_gpu_counter(survey_gpus().gpus.at(0), {.hash_bytes = 1 << 30});
  EXPECT_GE(gpu::free_device_memory(), kMemory * 39 / 100);
  EXPECT_TRUE(counter->count(std::vector{Position::start()}, 3, {}) == std::vector<Count>{8902});
}

TEST(Batching, PerftSaysSoWhenALevelCannotFit) {
  const simt::ScopedMachine machine({.memory = 20 << 10});
  const auto counter = make_gpu_counter(survey_gpus().gpus.at(0), {});
  EXPECT_THROW(counter->count(std::vector{Position::start()}, 4, {}), gpu::DeviceError);
}

}  // namespace
}  // namespace warpmate::testing
