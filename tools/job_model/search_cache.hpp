// The results of units, which the CPU searches the first time that each is asked for.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "backend/backend.hpp"
#include "engine/networks.hpp"

namespace warpmate::job_model {

class SearchCache {
 public:
  explicit SearchCache(const Networks& networks);

  [[nodiscard]] const Networks& networks() const { return networks_; }

  /// `history` is what the requests' ranges index. The results last as long as the cache.
  std::span<const SearchResult> results_of(std::span<const SearchRequest> unit, const Key* history,
                                           std::span<const Hint> hints);

  /// A file of this build's own. What another search or network has saved is never found.
  void load(const std::string& path);
  void save(const std::string& path) const;

 private:
  Networks networks_;
  std::unique_ptr<Backend> cpu_;
  Key signature_ = 0;  // of the search and the network
  std::unordered_map<Key, std::vector<SearchResult>> results_;
};

}  // namespace warpmate::job_model
