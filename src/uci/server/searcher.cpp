#include "uci/server/searcher.hpp"

#include <bit>

#include "warpmate/backend/instruction_set.hpp"
#include "warpmate/engine/worker.hpp"

namespace warpmate::uci {

void Searcher::set_hash(int megabytes) {
  const std::size_t bytes = static_cast<std::size_t>(clamped(megabytes, 1, kMostMegabytes)) << 20;
  hash_ = std::vector<HashEntry>(std::bit_floor(bytes) / sizeof(HashEntry));
}

SearchResult Searcher::search(const SearchRequest& request, const Report& report,
                              const std::stop_token& stop) {
  if (request.moves.empty())
    return deepen(request.job, request.history.data(), request.limits, report, stop);
  // A job names one move at most, so each round searches every move on its own.
  const auto start = std::chrono::steady_clock::now();
  const auto elapsed = [&] { return Limits::Duration(std::chrono::steady_clock::now() - start); };
  SearchJob job = request.job;
  job.root_moves = RootMoves::Only;
  SearchResult chosen{};
  std::uint32_t nodes = 0;
  for (int depth = 1;; ++depth) {
    SearchResult best{};
    for (const Move move : request.moves) {
      job.root_move = move;
      job.nodes = request.job.nodes - lesser(nodes, request.job.nodes - 1);
      const Limits limits{.depth = depth, .hard_time = request.limits.hard_time - elapsed()};
      const SearchResult result =
          deepen(job, request.history.data(), limits, [](auto&&...) {}, stop);
      nodes += result.nodes;
      if (result.depth < depth && !is_mate(result.score)) return chosen;
      if (best.depth == 0 || result.score > best.score) best = result;
    }
    chosen = best;
    chosen.nodes = nodes;
    report(chosen, elapsed());
    if (best.depth < depth || request.limits.are_met_by(best, elapsed())) return chosen;
  }
}

SearchResult Searcher::deepen(const SearchJob& job, const Key* history, const Limits& limits,
                              const Report& report, const std::stop_token& stop) {
  // So short that a search seldom passes the depth that was asked for.
  constexpr std::uint32_t kSliceNodes = 8;
  const auto start = std::chrono::steady_clock::now();
  const InstructionSet code = supported_instruction_sets().front();
  const WorkUnit unit{0, 1, std::countr_zero(hash_.size())};
  SingleUnitQueue queue{&unit};
  UnitProgress progress{};
  SearchResult result{};
  const BatchView batch{&job, &unit, history, &result};
  const Workspace space{progress, *state_, state_->stack, hash_.data()};
  for (int depth = 0;; depth = result.depth) {
    bool is_done = code.work(network_, batch, queue, space, kSliceNodes);
    if (!is_done) {
      result = scaled_result(network_, *state_);
      result.nodes = state_->paused.nodes;
    }
    const Limits::Duration time = std::chrono::steady_clock::now() - start;
    const bool is_deeper = result.depth > depth;
    is_done |= result.depth > 0 && (stop.stop_requested() || time > limits.hard_time);
    is_done |= is_deeper && limits.are_met_by(result, time);
    if (is_deeper || is_done) report(result, time);
    if (is_done) return result;
  }
}

}  // namespace warpmate::uci
