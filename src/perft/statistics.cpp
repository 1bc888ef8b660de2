// Sorts the last moves of sequences into kinds. It makes every one of them, with the rules core.
#include "backend/cpu.hpp"
#include "perft/counter.hpp"
#include "warpmate/base/cancelled.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {
namespace {

using Tally = std::array<std::uint64_t, kStatisticNames.size()>;

/// In the order of kStatisticNames.
void classify(const Position& position, Move move, Tally& tally) {
  const Position next = position.after(move);
  const Bitboard checkers = king_safety(next).checkers;
  const Bitboard arrived = bit(move.is_castling() ? move.castled_rook() : move.to());
  const std::array<bool, kStatisticNames.size()> kinds{
      true,
      position.is_capture(move),
      move.is_en_passant(),
      move.is_castling(),
      move.is_promotion(),
      checkers != 0,
      checkers != 0 && checkers != arrived && !has_several(checkers),
      has_several(checkers),
      checkers != 0 && MoveList(next).empty()};
  for (std::size_t i = 0; i < kinds.size(); ++i) tally[i] += kinds[i] ? 1 : 0;
}

void walk(const Position& position, int depth, Tally& tally, const std::stop_token& stop) {
  throw_if_stopped(stop);
  for (const Move move : MoveList(position)) {
    if (depth == 1) {
      classify(position, move, tally);
    } else {
      walk(position.after(move), depth - 1, tally, stop);
    }
  }
}

class StatisticsCounter final : public PerftCounter {
 public:
  explicit StatisticsCounter(int threads) : threads_(threads) {}

  [[nodiscard]] std::string name() const override { return cpu_name(threads_, "baseline"); }
  [[nodiscard]] Capacity capacity() const override { return {threads_, 1e5}; }

  std::vector<Count> count(std::span<const Position> positions, int depth,
                           const std::stop_token& stop) override {
    std::vector<Count> counts;
    for (const Position& position : positions) {
      Tally tally{depth == 0 ? 1U : 0U};
      if (depth > 0) walk(position, depth, tally, stop);
      counts.insert(counts.end(), tally.begin(), tally.end());
    }
    return counts;
  }

 private:
  int threads_;
};

}  // namespace

std::unique_ptr<PerftCounter> make_statistics_counter(int threads) {
  return std::make_unique<StatisticsCounter>(threads);
}

}  // namespace warpmate
