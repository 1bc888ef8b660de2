#include "uci/server/searcher.hpp"

#include <algorithm>
#include <bit>

#include "backend/instruction_set.hpp"
#include "engine/worker.hpp"

namespace warpmate::uci {

namespace {

std::vector<SearchRequest> requests_for(const GoCommand& order) {
  const MoveList legal(order.request.position);
  const int lines = std::min<int>(order.lines, legal.size());
  if (order.moves.empty() && lines <= FoundMoves::kMostRequests) {
    std::vector requests(lines, order.request);
    for (SearchRequest& request : std::span(requests).subspan(1))
      request.root_moves = RootMoves::Next;
    return requests;
  }
  // A request names one move at most.
  std::vector<SearchRequest> requests;
  for (const Move move : legal) {
    if (!order.moves.empty() && std::ranges::count(order.moves, move) == 0) continue;
    SearchRequest& request = requests.emplace_back(order.request);
    request.root_moves = RootMoves::Only;
    request.root_move = move;
  }
  return requests;
}

}  // namespace

void Searcher::set_hash(int megabytes) {
  const std::size_t bytes = static_cast<std::size_t>(clamped(megabytes, 1, kMostMegabytes)) << 20;
  hash_ = std::vector<HashEntry>(std::bit_floor(bytes) / sizeof(HashEntry));
}

SearchResult Searcher::search(const GoCommand& order, const Report& report,
                              const std::stop_token& stop) {
  if (!has_legal_move(order.request.position) || (order.moves.empty() && order.lines == 1))
    return deepen(order.request, order.history.data(), order.limits, report, stop);
  return search_lines(order, report, stop);
}

/// Each round takes all the requests to one depth, so that their scores compare.
SearchResult Searcher::search_lines(const GoCommand& order, const Report& report,
                                    const std::stop_token& stop) {
  const auto start = std::chrono::steady_clock::now();
  const auto elapsed = [&] { return Limits::Duration(std::chrono::steady_clock::now() - start); };
  const std::vector<SearchRequest> requests = requests_for(order);
  SearchResult chosen{};
  std::uint32_t nodes = 0;
  for (int depth = 1;; ++depth) {
    std::vector<SearchResult> lines;
    for (SearchRequest request : requests) {
      request.nodes -= lesser(nodes, request.nodes - 1);
      const Limits limits{.depth = depth, .hard_time = order.limits.hard_time - elapsed()};
      const SearchResult& line =
          lines.emplace_back(deepen(request, order.history.data(), limits, [](auto&&...) {}, stop));
      nodes += line.nodes;
      if (line.depth < depth && !is_mate(line.score)) return chosen;
    }
    std::ranges::stable_sort(lines, std::greater(), &SearchResult::score);
    lines.resize(std::min<std::size_t>(lines.size(), order.lines));
    const bool are_all_mates = std::ranges::max(lines, {}, &SearchResult::depth).depth < depth;
    for (SearchResult& line : lines) {
      line.nodes = nodes;
      line.depth = depth;
    }
    chosen = lines.front();
    report(lines, elapsed());
    if (are_all_mates || stop.stop_requested() || order.limits.are_met_by(chosen, elapsed()))
      return chosen;
  }
}

SearchResult Searcher::deepen(const SearchRequest& request, const Key* history,
                              const Limits& limits, const Report& report,
                              const std::stop_token& stop) {
  // So short that a search seldom passes the depth that was asked for.
  constexpr std::uint32_t kSliceNodes = 8;
  const auto start = std::chrono::steady_clock::now();
  const InstructionSet code = supported_instruction_sets().front();
  // Clearing a large table would take longer than a shallow search.
  constexpr int kHashBitsAboveDepth = 11;
  const WorkUnit unit{0, 1,
                      std::min(std::countr_zero(hash_.size()), kHashBitsAboveDepth + limits.depth)};
  SingleUnitQueue queue{&unit};
  UnitProgress progress{};
  SearchResult result{};
  const BatchView batch{&request, &unit, history, &result};
  const Workspace space{progress, *state_, hash_.data()};
  for (int depth = 0;; depth = result.depth) {
    bool is_done = code.work(networks_, code.large_code, batch, queue, space, kSliceNodes);
    if (!is_done) {
      result = scaled_result(networks_, *state_);
      result.nodes = state_->paused.nodes;
    }
    const Limits::Duration time = std::chrono::steady_clock::now() - start;
    const bool is_deeper = result.depth > depth;
    is_done |= result.depth > 0 && (stop.stop_requested() || time > limits.hard_time);
    is_done |= is_deeper && limits.are_met_by(result, time);
    if (is_deeper || is_done) report({&result, 1}, time);
    if (is_done) return result;
  }
}

}  // namespace warpmate::uci
