// The searches that score the best few moves of one position, or all of them.
#pragma once

#include <span>
#include <vector>

#include "analysis/analyse.hpp"

namespace warpmate {

/// A few lines are found one after another, each among the moves that are left. For more, every
/// move gets a search of its own. They take one round.
class LineSearch {
 public:
  /// Adds units to `batch`. `request` would find the best line, and the other lines get a share of
  /// its budget. With `best`, which counts as one of the lines, only the other moves are searched.
  LineSearch(Batch& batch, const SearchRequest& request, int count, Move best = {});

  /// From the results of the whole batch, best first. Each line has at least one move. They may be
  /// more than were asked for, or fewer from an engine that ignores `searchmoves`.
  [[nodiscard]] std::vector<SearchResult> lines(std::span<const SearchResult> results) const;
  [[nodiscard]] std::span<const SearchResult> own(std::span<const SearchResult> results) const {
    return results.subspan(first_request_, end_request_ - first_request_);
  }

 private:
  std::size_t first_request_;
  std::size_t end_request_;
};

}  // namespace warpmate
