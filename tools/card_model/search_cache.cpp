#include "card_model/search_cache.hpp"

#include <bit>
#include <fstream>
#include <stdexcept>

#include "warpmate/backend/cpu.hpp"

namespace warpmate::card_model {
namespace {

struct SavedResult {
  Key unit;
  SearchResult result;
};

Key key_of(std::span<const SearchJob> unit, const Key* history, std::span<const Hint> hints,
           Key key) {
  for (const Hint& hint : hints) key = scramble(key + hint.key) + std::bit_cast<Key>(hint.entry);
  for (const SearchJob& job : unit) {
    for (const Key part : {job.position.key(), Key{job.nodes} << 32 | job.soft_nodes,
                           static_cast<Key>(job.position.halfmove_clock()),
                           static_cast<Key>(job.root_moves), Key{job.root_move.bits()}})
      key = scramble(key + part);
    for (const Key earlier : std::span(history + job.history_begin, job.history_count))
      key = 3 * key + earlier;
  }
  return key;
}

}  // namespace

SearchCache::SearchCache(const Networks& networks)
    : networks_(networks), cpu_(make_cpu_backend(networks, {})) {
  constexpr std::uint32_t kNodes = 20'000;
  const SearchJob job{.position = Position::start(), .nodes = kMaxNodes, .soft_nodes = kNodes};
  const SearchResult result = results_of({&job, 1}, nullptr, {}).front();
  signature_ = scramble(scramble(result.nodes) + result.score);
  results_.clear();
}

std::span<const SearchResult> SearchCache::results_of(std::span<const SearchJob> unit,
                                                      const Key* history,
                                                      std::span<const Hint> hints) {
  std::vector<SearchResult>& results = results_[key_of(unit, history, hints, signature_)];
  if (!results.empty()) return results;
  Batch batch;
  std::vector<SearchJob> jobs(unit.begin(), unit.end());
  for (SearchJob& job : jobs)
    job.history_begin = batch.add_history({history + job.history_begin, job.history_count});
  batch.add_unit(jobs, hints);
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

}  // namespace warpmate::card_model
