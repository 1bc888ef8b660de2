#include "job_model/card.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <queue>
#include <utility>

#include "backend/threads.hpp"

namespace warpmate::job_model {
namespace {

std::vector<Card*> cards;
thread_local int chosen_card = 0;

}  // namespace

Card::Card(const CardSettings& settings, SearchCache& cache,
           std::function<void(double)> sleep_until)
    : settings_(settings), cache_(cache), sleep_until_(std::move(sleep_until)) {
  cards.push_back(this);
}

Card::~Card() { std::erase(cards, this); }

std::span<Card* const> Card::all() { return cards; }
Card& Card::current() { return *cards.at(chosen_card); }
void Card::choose(int ordinal) { chosen_card = ordinal; }

/// The tables are never touched, so they take no real memory.
void* Card::allocate(std::size_t bytes, bool is_on_device) {
  host_seconds_ += settings_.allocation_seconds;
  if (!is_on_device) return operator new(bytes);
  if (static_cast<double>(bytes_in_use_ + bytes) > settings_.free_bytes)
    throw gpu::OutOfMemory("out of memory");
  bytes_in_use_ += bytes;
  most_bytes_ = std::max(most_bytes_, bytes_in_use_);
  return device_blocks_.emplace(operator new(bytes), bytes).first->first;
}

void Card::release(void* memory) {
  for (Card* const card : cards) {
    if (const auto block = card->device_blocks_.extract(memory))
      card->bytes_in_use_ -= block.mapped();
  }
  operator delete(memory);
}

void Card::queue(double seconds) {
  host_seconds_ += settings_.call_seconds;
  end_.seconds = std::max(end_.seconds, host_seconds_) + seconds;
}

void Card::copy(void* to, const void* from, std::size_t bytes) {
  const double began = thread_seconds();
  // Of all that is zeroed, the model reads only the counters. The rest then takes no real memory.
  if (from == nullptr) bytes = std::min(bytes, sizeof(gpu::QueueCounters));
  from != nullptr ? std::memcpy(to, from, bytes) : std::memset(to, 0, bytes);
  queue(settings_.copy_seconds + static_cast<double>(bytes) / settings_.copy_bytes_a_second);
  cpu_seconds_ += thread_seconds() - began;
}

void Card::wait_for(Mark mark) {
  if (mark.seconds > host_seconds_) host_seconds_ = mark.seconds + settings_.waking_seconds;
  const std::uint64_t searches = std::max(mark.searches, searches_seen_);
  host_seconds_ += settings_.feeding_seconds *
                   static_cast<double>(searches - std::exchange(searches_seen_, searches));
  sleep_until_(host_seconds_);
}

/// A warp is faster on an emptier multiprocessor. Those at work are taken to be spread evenly.
double Card::seconds_a_node(std::size_t busy_warps) const {
  const auto& shares = settings_.shares;
  const double quarters = 4 * std::min(1.0, static_cast<double>(busy_warps) /
                                                (settings_.multiprocessors * settings_.warps));
  const int below = std::min(static_cast<int>(quarters), 3);
  const double share = shares[below] + (quarters - below) * (shares[below + 1] - shares[below]);
  return static_cast<double>(busy_warps) / (share * settings_.full_rate);
}

bool Card::take_unit(const gpu::SearchLaunch& launch, Warp& warp) {
  std::uint32_t& taken = launch.counters->units_taken;
  if (taken == launch.queue_end) return false;
  const gpu::QueuedUnit& unit = launch.queue[taken & launch.queue_mask];
  warp = {taken++, cache_.results_of({unit.requests, unit.request_count}, unit.history,
                                     {unit.hints.first, unit.hints.count})};
  return true;
}

/// Until the warp's unit or `allowance` ends. Returns what it spent.
std::uint32_t Card::work(const gpu::SearchLaunch& launch, Warp& warp, std::uint32_t allowance) {
  std::uint32_t spent = 0;
  for (; !warp.results.empty(); warp.results = warp.results.subspan(1)) {
    const std::uint32_t needed = warp.results.front().nodes - warp.nodes_done;
    if (needed > allowance - spent) {
      warp.nodes_done += allowance - spent;
      return allowance;
    }
    spent += needed;
    warp.nodes_done = 0;
    launch.finished[launch.counters->launch.requests_finished++] = {warp.unit,
                                                                    warp.results.front()};
    ++end_.searches;
  }
  return spent;
}

/// All warps at work go at one speed, so the nodes that each has spent serve as a clock.
void Card::search(const gpu::SearchLaunch& launch, unsigned warps) {
  const double began = thread_seconds();
  warps_.resize(warps);
  std::vector<std::size_t> ending_at(launch.slice_nodes + gpu::kPollNodes);
  using Idle = std::pair<std::uint32_t, unsigned>;  // since when, and which
  std::priority_queue<Idle, std::vector<Idle>, std::greater<>> idle;
  const auto go_on = [&](unsigned warp, std::uint32_t nodes) {
    // Warps learn that the launch is over at different moments.
    const std::uint32_t end = launch.slice_nodes + warp % gpu::kPollNodes;
    nodes += work(launch, warps_[warp], end - nodes);
    if (nodes < end) return idle.emplace(nodes, warp);
    ++ending_at[nodes];
  };
  for (unsigned warp = 0; warp < warps; ++warp) go_on(warp, 0);
  while (!idle.empty()) {
    const auto [nodes, warp] = idle.top();
    idle.pop();
    if (nodes < launch.slice_nodes && take_unit(launch, warps_[warp])) {
      go_on(warp, nodes);
    } else {
      ++ending_at[nodes];
    }
  }

  double seconds = settings_.launch_seconds;
  std::size_t busy = warps;
  for (const std::size_t ending : ending_at) {
    busy -= ending;
    if (busy == 0) break;
    seconds += seconds_a_node(busy);
    end_.nodes += busy;
  }
  queue(seconds);
  cpu_seconds_ += thread_seconds() - began;
}

}  // namespace warpmate::job_model
