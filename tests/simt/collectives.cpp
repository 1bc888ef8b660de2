#include "collectives.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <string_view>

#include "fault.hpp"

namespace warpmate::simt {

std::ostream& operator<<(std::ostream& out, const Request& request) {
  constexpr std::array kNames{"__syncthreads",     "__syncwarp",      "a shuffle",
                              "__ballot_sync",     "__any_sync",      "__reduce_add_sync",
                              "__reduce_max_sync", "__reduce_or_sync"};
  out << kNames[static_cast<int>(request.collective)];
  if (request.collective != Collective::SyncThreads) {
    out << " with mask 0x" << std::hex << request.mask << std::dec;
  }
  return out << " (" << request.site.file_name() << ':' << request.site.line() << ')';
}

std::ostream& operator<<(std::ostream& out, const Lane& lane) {
  return out << "\n  block " << lane.block << " thread " << lane.thread << " is at "
             << *lane.request;
}

namespace {

bool names(unsigned mask, unsigned lane) { return lane < kWarpSize && (mask >> lane & 1) != 0; }

template <typename Visit>
void for_each_named(unsigned mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(static_cast<unsigned>(std::countr_zero(mask)));
}

bool waits_for_block(const Lane& lane) {
  return lane.request != nullptr && lane.request->collective == Collective::SyncThreads;
}

bool waits_for_warp(const Lane& lane) { return lane.request != nullptr && !waits_for_block(lane); }

bool same_site(const Site& a, const Site& b) {
  return a.line() == b.line() &&
         (a.file_name() == b.file_name() || std::string_view(a.file_name()) == b.file_name());
}

void require_same_collective(const Lane& a, const Lane& b) {
  if (a.request->collective != b.request->collective ||
      !same_site(a.request->site, b.request->site)) {
    fault("lanes meet at different collectives", a, b);
  }
}

/// A named lane that waits with another mask is not a mistake yet: it may come later.
bool all_have_arrived(std::span<const Lane> warp, const Lane& waiter) {
  const unsigned mask = waiter.request->mask;
  if (!names(mask, waiter.thread % kWarpSize)) fault("a lane is outside its own mask", waiter);
  bool arrived = true;
  for_each_named(mask, [&](unsigned index) {
    if (index >= warp.size() || warp[index].exited) {
      fault("a mask names lane ", index, ", which has exited or never ran", waiter);
    }
    if (waits_for_warp(warp[index]) && warp[index].request->mask == mask) {
      require_same_collective(waiter, warp[index]);
    } else {
      arrived = false;
    }
  });
  return arrived;
}

void shuffle(std::span<Lane> warp, unsigned mask) {
  for_each_named(mask, [&](unsigned index) {
    const unsigned source = warp[index].request->source;
    if (!names(mask, source)) {
      fault("a shuffle reads lane ", source, ", which is outside its mask", warp[index]);
    }
    warp[index].result = warp[source].request->value;
  });
}

void reduce(std::span<Lane> warp, unsigned mask, Collective collective) {
  std::int64_t total = collective == Collective::Max ? std::numeric_limits<int>::min() : 0;
  for_each_named(mask, [&](unsigned index) {
    const std::int64_t value = warp[index].request->value;
    if (collective == Collective::Add) {
      total += value;
    } else if (collective == Collective::Max) {
      total = std::max(total, value);
    } else {
      total |= value;
    }
  });
  for_each_named(mask, [&](unsigned index) { warp[index].result = total; });
}

/// Orders what the waiting lanes did before what they do next. All release before any goes on: a
/// lane that acquired on waking would also acquire what faster lanes did up to their next barrier.
template <typename Chosen>
void order_memory(std::span<const Lane> lanes, char& token, Chosen chosen) {
  tsan::Identity scheduler = tsan::current_identity();
  if (scheduler == nullptr) return;
  for (const auto step : {tsan::release, tsan::acquire}) {
    for (const Lane& lane : lanes) {
      if (!chosen(lane)) continue;
      tsan::act_as(lane.identity);
      step(&token);
    }
  }
  tsan::act_as(scheduler);
}

/// Names a lane that is stuck at a warp collective, and one that it waits for.
void require_no_deadlock(std::span<const Lane> block) {
  const auto stuck = std::ranges::find_if(block, waits_for_warp);
  if (stuck == block.end()) return;
  const unsigned mask = stuck->request->mask;
  for_each_named(mask, [&](unsigned index) {
    const Lane& awaited = block[stuck->thread / kWarpSize * kWarpSize + index];
    if (waits_for_block(awaited) || awaited.request->mask != mask) {
      fault("deadlock", *stuck, awaited);
    }
  });
}

}  // namespace

void Collectives::settle(std::span<Lane> block) {
  for (std::size_t first = 0; first < block.size(); first += kWarpSize) {
    settle_warp(block.subspan(first, std::min<std::size_t>(kWarpSize, block.size() - first)));
  }
  if (std::ranges::any_of(block, &Lane::can_run)) return;
  if (!std::ranges::all_of(block, &Lane::exited)) settle_block(block);
}

void Collectives::settle_warp(std::span<Lane> warp) {
  for (const Lane& waiter : warp) {
    if (!waits_for_warp(waiter) || !all_have_arrived(warp, waiter)) continue;
    const unsigned mask = waiter.request->mask;
    const Collective collective = waiter.request->collective;
    if (collective == Collective::SyncWarp) {
      order_memory(warp, warp_tokens_[{warp.front().thread, mask}],
                   [mask](const Lane& lane) { return names(mask, lane.thread % kWarpSize); });
    } else if (collective == Collective::Shuffle) {
      shuffle(warp, mask);
    } else {
      reduce(warp, mask, collective);
    }
    for_each_named(mask, [&](unsigned index) { warp[index].request = nullptr; });
  }
}

/// Every live lane waits. As on a GPU, __syncthreads does not wait for threads that have exited.
void Collectives::settle_block(std::span<Lane> block) {
  require_no_deadlock(block);
  const Lane& first = *std::ranges::find_if(block, waits_for_block);
  for (const Lane& lane : block) {
    if (!lane.exited) require_same_collective(first, lane);
  }
  order_memory(block, block_token_, waits_for_block);
  for (Lane& lane : block) lane.request = nullptr;
}

}  // namespace warpmate::simt
