#include "hints.hpp"

#include <algorithm>

#include "tuning.hpp"

namespace warpmate {
namespace {

/// Each position of the line has the same score, from a search that was one ply less deep.
void add_line(Position position, const SearchResult& result, std::vector<Hint>& hints) {
  Score score = result.unscaled_score;
  for (int i = 0; i < std::min(result.line.length, result.depth); ++i, score = -score) {
    const Move move = result.line.moves[i];
    hints.push_back(
        {position.key(), {position.key(), move, score, i, result.depth - i, Bound::Exact}});
    position = position.after(move);
  }
}

}  // namespace

std::vector<Hint> hints_for(const ScoredGame& scored, std::size_t first, std::size_t last) {
  std::vector<Hint> hints;
  const std::size_t begin = first - std::min<std::size_t>(first, tuning::kHintPliesBefore);
  const std::size_t end = std::min<std::size_t>(last + tuning::kHintPliesAfter + 1, scored.size());
  for (std::size_t ply = end; ply-- > begin;) {
    const Ply& known = scored[ply];
    if (known.source == Source::Search && !known.is_drawn)
      add_line(known.position, known.search, hints);
  }
  return hints;
}

}  // namespace warpmate
