#include "backend/dispatcher.hpp"

#include <algorithm>
#include <utility>

#include "warpmate/base/cancelled.hpp"

namespace warpmate::gpu {
namespace {

/// A sixteenth of the memory that the warps leave is for requests, and the rest for hash tables.
constexpr std::size_t kUploadShareDivisor = 16;
/// Memory is asked for in steps of about so much for each warp.
constexpr std::size_t kTableChunkAWarp = 64 << 10;
constexpr std::size_t kUploadChunkAWarp = 8 << 10;

/// Appends the jobs, and the keys that can bear on a repetition in them.
void pack(const Batch& batch, const WorkUnit& unit, std::vector<SearchRequest>& requests,
          std::vector<Key>& history) {
  // The batch's keys from `begin` to `end` are the last in `history`. A game's requests share most.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  for (SearchRequest request : batch.requests_of(unit)) {
    const std::uint32_t request_end = request.history_begin + request.history_count;
    request.history_count = std::min<std::uint32_t>(request.history_count, kFiftyMovePlies);
    if (request_end - request.history_count < begin || request_end > end) {
      end = request_end;
      begin = end - std::min<std::uint32_t>(end - request.history_begin,
                                            kFiftyMovePlies + 2 * unit.request_count);
      const std::span keys = batch.history().subspan(begin, end - begin);
      history.insert(history.end(), keys.begin(), keys.end());
    }
    request.history_begin =
        static_cast<std::uint32_t>(history.size()) - (end - request_end) - request.history_count;
    requests.push_back(request);
  }
}

}  // namespace

Dispatcher::Dispatcher(const Networks& networks, const SearchLimits& limits)
    : limits_(limits), launcher_(networks, limits) {
  limits_.warps = launcher_.warps();
  limits_.memory -= std::min(limits.memory, launcher_.device_bytes());
  const std::size_t for_uploads = limits_.memory / kUploadShareDivisor;
  uploads_ = std::make_unique<BlockAllocator>(for_uploads, kUploadChunkAWarp * limits_.warps);
  tables_ = std::make_unique<BlockAllocator>(limits_.memory - for_uploads,
                                             kTableChunkAWarp * limits_.warps);
}

void Dispatcher::run(TaskSource& tasks, const std::function<void(std::size_t)>& count,
                     const std::stop_token& stop) {
  while (true) {
    throw_if_stopped(stop);
    if (launcher_.may_launch()) top_up(tasks);
    if (launcher_.may_launch() && !units_.empty()) {
      launch();
    } else if (launcher_.is_idle()) {
      return;
    } else {
      count(collect(tasks));
    }
  }
}

/// Enough should wait to last until the host can add more, and little beyond that: the device takes
/// its units in order, so a more urgent one cannot pass them.
bool Dispatcher::wants_more() const {
  const std::size_t warps = limits_.warps;
  const std::size_t staged_bytes = staged_requests_.size() * sizeof(SearchRequest) +
                                   staged_hints_.size() * sizeof(Hint) +
                                   staged_history_.size() * sizeof(Key);
  if (waiting_.size() == launcher_.queue_size() ||
      staged_bytes > limits_.memory / kUploadShareDivisor / 8)
    return false;
  return units_.size() <= warps + warps / 4 ||
         waiting_cost_ < 2 * limits_.launches * warps * limits_.slice_nodes;
}

void Dispatcher::top_up(TaskSource& tasks) {
  while (wants_more()) {
    if (!next_) {
      std::optional<Task> task = tasks.take();
      if (!task) return;
      next_ = std::make_shared<OpenTask>(OpenTask{std::move(*task)});
    }
    if (!add(next_->task.units[next_->units_added])) return;
    if (++next_->units_added == next_->task.units.size()) next_.reset();
  }
}

bool Dispatcher::add(const WorkUnit& unit) {
  if (units_.empty()) launcher_.make_room_for(unit.request_count);
  if (unfinished_requests_ + unit.request_count > launcher_.most_requests()) return false;
  const std::size_t table_bytes = sizeof(HashEntry) << unit.hash_bits;
  Block table = tables_->allocate(table_bytes);
  if (!table && units_.empty()) throw_too_little_memory(table_bytes);
  if (!table) return false;

  const Batch& batch = *next_->task.batch;
  units_.emplace(units_added_++, Unit{next_, &unit, std::move(table)});
  unfinished_requests_ += unit.request_count;
  crowded_requests_ +=
      std::ranges::count_if(batch.requests_of(unit), is_crowded, &SearchRequest::position);
  waiting_cost_ += waiting_.emplace_back(cost_of(batch.requests_of(unit)));
  ++staged_units_;
  pack(batch, unit, staged_requests_, staged_history_);
  const std::span hints = batch.hints_of(unit);
  staged_hints_.insert(staged_hints_.end(), hints.begin(), hints.end());
  return true;
}

void Dispatcher::launch() {
  // With warps to spare, the time between launches is free, and results come back sooner.
  const std::uint32_t slice =
      units_.size() < limits_.warps / 2 ? (limits_.slice_nodes + 1) / 2 : limits_.slice_nodes;
  const std::span requests = std::as_bytes(std::span(staged_requests_));
  const std::span hints = std::as_bytes(std::span(staged_hints_));
  const std::span history = std::as_bytes(std::span(staged_history_));
  const std::size_t bytes = requests.size() + hints.size() + history.size();
  const auto block = std::make_shared<Block>(bytes > 0 ? uploads_->allocate(bytes) : Block{});
  if (!*block) {
    if (staged_units_ == units_.size()) throw_too_little_memory(bytes);
    return launcher_.launch({}, unfinished_requests_, crowded_requests_ > 0, slice);
  }

  std::vector<std::byte> data;
  data.reserve(bytes);
  for (const std::span part : {requests, hints, history})
    data.insert(data.end(), part.begin(), part.end());
  const auto* next_request = reinterpret_cast<const SearchRequest*>(block->get());
  const auto* next_hint = reinterpret_cast<const Hint*>(block->get() + requests.size());
  const auto* const keys =
      reinterpret_cast<const Key*>(block->get() + requests.size() + hints.size());
  std::vector<QueuedUnit> queued;
  queued.reserve(staged_units_);
  for (; staged_units_ > 0; --staged_units_) {
    Unit& unit = units_.at(units_added_ - static_cast<std::uint32_t>(staged_units_));
    unit.data = block;
    queued.push_back({next_request,
                      keys,
                      {next_hint, unit.unit->hint_count},
                      reinterpret_cast<HashEntry*>(unit.table.get()),
                      unit.unit->request_count,
                      unit.unit->hash_bits});
    next_request += unit.unit->request_count;
    next_hint += unit.unit->hint_count;
  }
  staged_requests_.clear();
  staged_hints_.clear();
  staged_history_.clear();
  launcher_.launch({queued, data, block->get()}, unfinished_requests_, crowded_requests_ > 0,
                   slice);
}

std::size_t Dispatcher::collect(TaskSource& tasks) {
  const Launcher::Results results = launcher_.collect();
  for (; waiting_.size() > units_added_ - results.units_taken; waiting_.pop_front())
    waiting_cost_ -= waiting_.front();
  for (const FinishedRequest& request : results.requests) {
    const auto found = units_.find(request.unit);
    if (found == units_.end()) throw DeviceError("the GPU finished a search that it was not given");
    Unit& unit = found->second;
    OpenTask& owner = *unit.owner;
    owner.task.results[unit.unit->first_request + unit.requests_finished] = request.result;
    --unfinished_requests_;
    if (is_crowded(owner.task.batch->requests_of(*unit.unit)[unit.requests_finished].position))
      --crowded_requests_;
    if (++unit.requests_finished < unit.unit->request_count) continue;
    if (++owner.units_finished == owner.task.units.size()) tasks.finish(std::move(owner.task));
    units_.erase(found);
  }
  return results.requests.size();
}

}  // namespace warpmate::gpu
