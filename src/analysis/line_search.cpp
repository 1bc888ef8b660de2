#include "line_search.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "budget.hpp"
#include "engine/found_moves.hpp"
#include "tuning.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {
namespace {

/// So that no warp has all the moves of a position to itself.
constexpr std::size_t kMovesAUnit = 16;

SearchRequest with_share(SearchRequest request, int share, RootMoves root_moves, Move root_move) {
  const auto part = [share](std::uint64_t nodes) { return as_budget(nodes * share / 100); };
  request.nodes = part(request.nodes);
  if (request.soft_nodes != kMaxNodes) request.soft_nodes = part(request.soft_nodes);
  request.root_moves = root_moves;
  request.root_move = root_move;
  return request;
}

}  // namespace

LineSearch::LineSearch(Batch& batch, const SearchRequest& request, int count, Move best)
    : first_request_(batch.requests().size()) {
  const MoveList moves(request.position);
  std::vector<SearchRequest> unit;
  // `best` saves a request.
  if (count > FoundMoves::kMostRequests + (best.is_null() ? 0 : 1) && moves.size() > 1) {
    for (const Move move : moves) {
      if (move == best) continue;
      if (unit.size() == kMovesAUnit) batch.add_unit(std::exchange(unit, {}));
      unit.push_back(with_share(request, tuning::kEachMoveShare, RootMoves::Only, move));
    }
  } else {
    if (best.is_null()) unit.push_back(request);
    for (int line = 1; line < std::min<int>(count, moves.size()); ++line) {
      unit.push_back(with_share(request, tuning::kLaterLineShare,
                                unit.empty() ? RootMoves::AllBut : RootMoves::Next, best));
    }
  }
  batch.add_unit(unit);
  end_request_ = batch.requests().size();
}

std::vector<SearchResult> LineSearch::lines(std::span<const SearchResult> results) const {
  std::vector<SearchResult> lines;
  const auto move_of = [](const SearchResult& result) { return result.line.moves[0]; };
  for (const SearchResult& result : own(results)) {
    // Tablebases may have changed an earlier line's move to this one's.
    if (result.line.length > 0 && std::ranges::count(lines, move_of(result), move_of) == 0)
      lines.push_back(result);
  }
  std::ranges::stable_sort(lines, std::greater(), &SearchResult::score);
  return lines;
}

}  // namespace warpmate
