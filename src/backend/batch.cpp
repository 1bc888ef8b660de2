#include "warpmate/backend/batch.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "warpmate/engine/found_moves.hpp"

namespace warpmate {
namespace {

/// About half the nodes store an entry.
int hash_bits_for(std::span<const SearchJob> jobs) {
  return std::clamp(static_cast<int>(std::bit_width(cost_of(jobs) / 2)), HashTable::kMinBits,
                    HashTable::kMaxBits);
}

void check_runs(std::span<const SearchJob> jobs) {
  int length = FoundMoves::kMostJobs;
  for (const SearchJob& job : jobs) {
    length = job.root_moves == RootMoves::Next ? length + 1 : 1;
    if (length > FoundMoves::kMostJobs)
      throw std::invalid_argument("RootMoves::Next begins a unit, or ends too long a run");
  }
}

}  // namespace

std::uint64_t cost_of(std::span<const SearchJob> jobs) {
  std::uint64_t nodes = 0;
  for (const SearchJob& job : jobs) nodes += std::min(job.nodes, 2 * job.soft_nodes);
  return nodes;
}

void Batch::add_game(const Position& start, std::span<const Move> moves) {
  games_.push_back({start, {moves.begin(), moves.end()}, jobs_.size(), jobs_.size()});
}

std::uint32_t Batch::add_history(std::span<const Key> keys) {
  const auto begin = static_cast<std::uint32_t>(history_.size());
  history_.insert(history_.end(), keys.begin(), keys.end());
  return begin;
}

Batch Batch::only(std::span<const WorkUnit> units) const {
  Batch part;
  part.add_history(history_);
  for (const WorkUnit& unit : units) part.add_unit(jobs_of(unit), hints_of(unit));
  return part;
}

void Batch::add_unit(std::span<const SearchJob> jobs, std::span<const Hint> hints) {
  if (jobs.empty()) return;
  check_runs(jobs);
  units_.push_back({.first_job = static_cast<std::uint32_t>(jobs_.size()),
                    .job_count = static_cast<std::uint32_t>(jobs.size()),
                    .hash_bits = hash_bits_for(jobs),
                    .first_hint = static_cast<std::uint32_t>(hints_.size()),
                    .hint_count = static_cast<std::uint32_t>(hints.size())});
  hints_.insert(hints_.end(), hints.begin(), hints.end());
  jobs_.insert(jobs_.end(), jobs.begin(), jobs.end());
  if (!games_.empty()) games_.back().end_job = jobs_.size();
}

}  // namespace warpmate
