#include "job_model/search_cache.hpp"

#include <bit>
#include <fstream>
#include <stdexcept>

#include "backend/cpu.hpp"

namespace warpmate::job_model {
namespace {

struct SavedResult {
  Key unit;
  SearchResult result;
};

Key key_of(std::span<const SearchRequest> unit, const Key* history, std::span<const Hint> hints,
           Key key) {
  for (const Hint& hint : hints) key = scramble(key + hint.key) + std::bit_cast<Key>(hint.entry);
  for (const SearchRequest& request : unit) {
    for (const Key part : {request.position.key(), Key{request.nodes} << 32 | request.soft_nodes,
                           static_cast<Key>(request.position.halfmove_clock()),
                           static_cast<Key>(request.root_moves), Key{request.root_move.bits()}})
      key = scramble(key + part);
    for (const Key earlier : std::span(history + request.history_begin, request.history_count))
      key = 3 * key + earlier;
  }
  return key;
}

}  // namespace

SearchCache::SearchCache(const Networks& networks)
    : networks_(networks), cpu_(make_cpu_backend(networks, {})) {
  constexpr std::uint32_t kNodes = 20'000;
  const SearchRequest request{
      .position = Position::start(), .nodes = kMaxNodes, .soft_nodes = kNodes};
  const SearchResult result = results_of({&request, 1}, nullptr, {}).front();
  signature_ = scramble(scramble(result.nodes) + result.score);
  results_.clear();
}

std::span<const SearchResult> SearchCache::results_of(std::span<const SearchRequest> unit,
                                                      const Key* history,
                                                      std::span<const Hint> hints) {
  std::vector<SearchResult>& results = results_[key_of(unit, history, hints, signature_)];
  if (!results.empty()) return results;
  Batch batch;
  std::vector<SearchRequest> requests(unit.begin(), unit.end());
  for (SearchRequest& request : requests)
    request.history_begin =
        batch.add_history({history + request.history_begin, request.history_count});
  batch.add_unit(requests, hints);
  return results = cpu_->search(batch, {});
}

void SearchCache::load(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  for (SavedResult saved{}; file.read(reinterpret_cast<char*>(&saved), sizeof saved);)
    results_[saved.unit].push_back(saved.result);
}

void SearchCache::save(const std::string& path) const {
  std::ofstream file(path, std::ios::binary);
  for (const auto& [unit, results] : results_) {
    for (const SearchResult& result : results) {
      const SavedResult saved{unit, result};
      file.write(reinterpret_cast<const char*>(&saved), sizeof saved);
    }
  }
  if (!file.flush()) throw std::runtime_error("cannot write " + path);
}

}  // namespace warpmate::job_model
