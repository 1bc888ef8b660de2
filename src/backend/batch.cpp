#include "warpmate/backend/batch.hpp"

#include <algorithm>
#include <bit>

#include "warpmate/engine/hash_table.hpp"

namespace warpmate {
namespace {

/// About half the nodes store an entry.
int hash_bits_for(std::span<const SearchJob> jobs) {
  std::uint64_t nodes = 0;
  for (const SearchJob& job : jobs) nodes += std::min(job.nodes, 2 * job.soft_nodes);
  return std::clamp(static_cast<int>(std::bit_width(nodes / 2)), HashTable::kMinBits,
                    HashTable::kMaxBits);
}

}  // namespace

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
  for (const WorkUnit& unit : units) part.add_unit(jobs().subspan(unit.first_job, unit.job_count));
  return part;
}

void Batch::add_unit(std::span<const SearchJob> jobs) {
  if (jobs.empty()) return;
  units_.push_back({.first_job = static_cast<std::uint32_t>(jobs_.size()),
                    .job_count = static_cast<std::uint32_t>(jobs.size()),
                    .hash_bits = hash_bits_for(jobs)});
  jobs_.insert(jobs_.end(), jobs.begin(), jobs.end());
  if (!games_.empty()) games_.back().end_job = jobs_.size();
  largest_hash_bits_ = std::max(largest_hash_bits_, units_.back().hash_bits);
}

}  // namespace warpmate
