#include "backend/batch.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "engine/found_moves.hpp"

namespace warpmate {
namespace {

/// About half the nodes store an entry.
int hash_bits_for(std::span<const SearchRequest> requests) {
  return std::clamp(static_cast<int>(std::bit_width(cost_of(requests) / 2)), HashTable::kMinBits,
                    HashTable::kMaxBits);
}

void check_runs(std::span<const SearchRequest> requests) {
  int length = FoundMoves::kMostRequests;
  for (const SearchRequest& request : requests) {
    length = request.root_moves == RootMoves::Next ? length + 1 : 1;
    if (length > FoundMoves::kMostRequests)
      throw std::invalid_argument("RootMoves::Next begins a unit, or ends too long a run");
  }
}

}  // namespace

std::uint64_t cost_of(std::span<const SearchRequest> requests) {
  std::uint64_t nodes = 0;
  for (const SearchRequest& request : requests)
    nodes += std::min(request.nodes, 2 * request.soft_nodes);
  return nodes;
}

void Batch::add_game(const Position& start, std::span<const Move> moves) {
  games_.push_back({start, {moves.begin(), moves.end()}, requests_.size(), requests_.size()});
}

std::uint32_t Batch::add_history(std::span<const Key> keys) {
  const auto begin = static_cast<std::uint32_t>(history_.size());
  history_.insert(history_.end(), keys.begin(), keys.end());
  return begin;
}

Batch Batch::only(std::span<const WorkUnit> units) const {
  Batch part;
  part.add_history(history_);
  for (const WorkUnit& unit : units) part.add_unit(requests_of(unit), hints_of(unit));
  return part;
}

void Batch::add_unit(std::span<const SearchRequest> requests, std::span<const Hint> hints) {
  if (requests.empty()) return;
  check_runs(requests);
  units_.push_back({.first_request = static_cast<std::uint32_t>(requests_.size()),
                    .request_count = static_cast<std::uint32_t>(requests.size()),
                    .hash_bits = hash_bits_for(requests),
                    .first_hint = static_cast<std::uint32_t>(hints_.size()),
                    .hint_count = static_cast<std::uint32_t>(hints.size())});
  hints_.insert(hints_.end(), hints.begin(), hints.end());
  requests_.insert(requests_.end(), requests.begin(), requests.end());
  if (!games_.empty()) games_.back().end_request = requests_.size();
}

}  // namespace warpmate
