#include "uci/server/thinker.hpp"

#include <bit>

#include "warpmate/backend/instruction_set.hpp"
#include "warpmate/engine/worker.hpp"

namespace warpmate::uci {

void Thinker::set_hash(int megabytes) {
  const std::size_t bytes = static_cast<std::size_t>(clamped(megabytes, 1, kMostMegabytes)) << 20;
  hash_ = std::vector<HashEntry>(std::bit_floor(bytes) / sizeof(HashEntry));
}

SearchResult Thinker::think(const Question& question, const Report& report,
                            const std::stop_token& stop) {
  if (question.moves.empty())
    return search(question.job, question.history, question.limits, report, stop);
  // A job names one move at most, so each round searches every move on its own.
  const auto start = std::chrono::steady_clock::now();
  const auto elapsed = [&] { return Limits::Duration(std::chrono::steady_clock::now() - start); };
  SearchJob job = question.job;
  job.root_moves = RootMoves::Only;
  SearchResult chosen{};
  std::uint32_t nodes = 0;
  for (int depth = 1;; ++depth) {
    SearchResult best{};
    for (const Move move : question.moves) {
      job.root_move = move;
      job.nodes = question.job.nodes - lesser(nodes, question.job.nodes - 1);
      const Limits limits{.depth = depth, .hard_time = question.limits.hard_time - elapsed()};
      const SearchResult result = search(job, question.history, limits, [](auto&&...) {}, stop);
      nodes += result.nodes;
      if (result.depth < depth && !is_mate(result.score)) return chosen;
      if (best.depth == 0 || result.score > best.score) best = result;
    }
    chosen = best;
    chosen.nodes = nodes;
    report(chosen, elapsed());
    if (best.depth < depth || question.limits.are_met_by(best, elapsed())) return chosen;
  }
}

SearchResult Thinker::search(const SearchJob& job, const Key* history, const Limits& limits,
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
      result = state_->result;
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
