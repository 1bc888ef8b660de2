#include "backend/cross_check.hpp"

#include <fmt/format.h>

#include <array>
#include <string_view>

#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate {
namespace {

constexpr std::array<std::string_view, 14> kAwkwardFens = {
    // Castling both ways with pins, and Chess960 castling in which king or rook stays put.
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "1rk3r1/ppp2ppp/8/8/8/8/PPP2PPP/1R3RK1 b Bgb - 0 1",
    "4k3/8/8/8/8/8/8/qRK4R w HB - 0 1",
    // En passant: legal, and exposing the king along the rank.
    "rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6 0 3",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    // Promotions for both sides.
    "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1",
    // 218 moves; and more men on one side than a warp has lanes.
    "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",
    "kb6/pp6/8/NNNNNNNN/BBRRBBRR/PPPPPPPP/NNNNNNNN/NNNNKNNN w - - 0 1",
    // Endless captures.
    "k7/8/qqqqqqqq/rrrrrrrr/RRRRRRRR/QQQQQQQQ/8/7K w - - 0 1",
    // Mate, stalemate, mate in two, the fifty-move rule, and a search that runs very deep.
    "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3",
    "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1",
    "7k/8/8/8/8/8/R7/1R2K3 w - - 0 1",
    "7k/8/8/8/8/8/R7/4K3 w - - 98 120",
    "k7/8/8/p7/P7/8/8/K7 w - - 0 1",
};

void add_game(const PlayedGame& game, std::uint32_t nodes, Batch& batch) {
  std::vector<Key> keys;
  keys.reserve(game.positions.size());
  for (const Position& position : game.positions) keys.push_back(position.key());
  const std::uint32_t history_begin = batch.add_history(keys);
  std::vector<SearchRequest> unit;
  std::vector<Hint> hints;
  for (auto ply = static_cast<std::uint32_t>(game.moves.size()); ply-- > 0;) {
    const Key dice = scramble(keys[ply]);
    unit.push_back({.position = game.positions[ply],
                    .nodes = 1 + static_cast<std::uint32_t>(dice >> 32) % nodes,
                    .history_begin = history_begin,
                    .history_count = ply,
                    .root_moves = static_cast<RootMoves>(dice % 3),
                    .root_move = game.moves[ply]});
    const auto score = static_cast<Score>(dice >> 8 & 255) - 128;
    const auto depth = static_cast<int>(dice >> 16 & 7);
    hints.push_back({keys[ply], {keys[ply], game.moves[ply], score, 0, depth, Bound::Exact}});
    for (Key more = dice % 7; more < 2; ++more) {
      unit.push_back(unit.back());
      unit.back().root_moves = RootMoves::Next;
    }
    if (dice % 5 == 0 || ply == 0) {
      batch.add_unit(unit, hints);
      unit.clear();
      hints.clear();
    }
  }
}

std::string describe(const SearchResult& result) {
  std::string text = "score " + std::to_string(result.score) + ", depth " +
                     std::to_string(result.depth) + ", nodes " + std::to_string(result.nodes) +
                     ", line";
  for (const Move move : result.line.moves) {
    if (!move.is_null()) text.append(" ").append(to_uci(move));
  }
  return text;
}

Batch awkward_batch(std::uint32_t nodes, bool of_crowded) {
  Batch batch;
  for (const Position& position : awkward_positions()) {
    const SearchRequest request{.position = position, .nodes = nodes};
    if (is_crowded(position) == of_crowded) batch.add_unit({&request, 1});
  }
  return batch;
}

constexpr std::string_view kAdvice =
    "Run `warpmate selftest` on it, and build with another CUDA toolkit or use --device cpu";

}  // namespace

Disagreement Disagreement::in_trial(const std::string& device, const std::string& difference) {
  return Disagreement(
      fmt::format("{} differs from the CPU in a trial, at {}. {}", device, difference, kAdvice));
}

Disagreement Disagreement::in_job(const std::string& device, const std::string& difference) {
  return Disagreement(fmt::format(
      "{} differs from the CPU at {}. Its earlier results may be wrong too, so begin the job "
      "afresh. {}",
      device, difference, kAdvice));
}

std::vector<Position> awkward_positions() {
  std::vector<Position> positions;
  positions.reserve(kAwkwardFens.size());
  for (const std::string_view fen : kAwkwardFens) positions.push_back(parse_fen(fen).position);
  return positions;
}

Batch trial_batch(std::span<const PlayedGame> games, std::uint32_t nodes) {
  Batch batch = awkward_batch(nodes, /*of_crowded=*/false);
  for (const PlayedGame& game : games) add_game(game, nodes, batch);
  return batch;
}

Batch crowded_batch(std::uint32_t nodes) { return awkward_batch(nodes, /*of_crowded=*/true); }

std::vector<std::string> differences_in(std::span<const SearchRequest> requests,
                                        std::span<const SearchResult> found,
                                        std::span<const SearchResult> expected) {
  std::vector<std::string> differences;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    if (found[i] == expected[i]) continue;
    differences.push_back(fmt::format("{}: {}; expected {}", to_fen(requests[i].position),
                                      describe(found[i]), describe(expected[i])));
  }
  return differences;
}

std::vector<std::string> differences_in(std::span<const Position> positions,
                                        std::span<const Score> found,
                                        std::span<const Score> expected) {
  std::vector<std::string> differences;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    if (found[i] == expected[i]) continue;
    differences.push_back(fmt::format("{}: static score {}; expected {}", to_fen(positions[i]),
                                      found[i], expected[i]));
  }
  return differences;
}

std::vector<std::string> cross_check(Backend& tested, Backend& reference, const Batch& batch,
                                     const std::stop_token& stop) {
  std::vector<Position> positions;
  for (const SearchRequest& request : batch.requests()) positions.push_back(request.position);
  std::vector<std::string> differences =
      differences_in(positions, tested.evaluate(positions), reference.evaluate(positions));
  for (std::string& difference :
       differences_in(batch.requests(), tested.search(batch, stop), reference.search(batch, stop)))
    differences.push_back(std::move(difference));
  return differences;
}

void try_out(Backend& tested, Backend& reference) {
  constexpr std::uint32_t kNodes = 800;
  for (const Batch& batch :
       {trial_batch(play_games(1, reference), kNodes), crowded_batch(kNodes)}) {
    const std::vector<std::string> differences = cross_check(tested, reference, batch);
    if (!differences.empty()) throw Disagreement::in_trial(tested.name(), differences.front());
  }
}

}  // namespace warpmate
