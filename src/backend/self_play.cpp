#include "backend/self_play.hpp"

#include "warpmate/chess/endings.hpp"

namespace warpmate {
namespace {

constexpr std::size_t kRandomPlies = 2;
constexpr std::size_t kMostPlies = 79;
constexpr std::uint32_t kNodesPerMove = 200;

void play(PlayedGame& game, Move move) {
  game.moves.push_back(move);
  game.positions.push_back(game.positions.back().after(move));
}

PlayedGame random_opening(std::size_t number) {
  PlayedGame game{{Position::start()}, {}};
  for (std::size_t ply = 0; ply < kRandomPlies; ++ply) {
    const MoveList moves(game.positions.back());
    play(game, moves[static_cast<int>(scramble(kRandomPlies * number + ply) % moves.size())]);
  }
  return game;
}

void ask_for_move(const PlayedGame& game, std::uint32_t nodes, Batch& batch) {
  std::vector<Key> keys;
  keys.reserve(game.positions.size());
  for (const Position& position : game.positions) keys.push_back(position.key());
  const SearchRequest request{.position = game.positions.back(),
                              .nodes = nodes,
                              .history_begin = batch.add_history(keys),
                              .history_count = static_cast<std::uint32_t>(game.moves.size())};
  batch.add_unit({&request, 1});
}

}  // namespace

std::vector<PlayedGame> play_games(std::size_t count, Backend& backend,
                                   const std::stop_token& stop) {
  std::vector<PlayedGame> games;
  games.reserve(count);
  for (std::size_t i = 0; i < count; ++i) games.push_back(random_opening(i));
  for (std::size_t ply = kRandomPlies; ply < kMostPlies; ++ply) {
    Batch batch;
    for (std::size_t i = 0; i < count; ++i) {
      // Uneven budgets part the games that opened alike.
      ask_for_move(games[i], kNodesPerMove + scramble(i * kMostPlies + ply) % kNodesPerMove, batch);
    }
    const std::vector<SearchResult> results = backend.search(batch, stop);
    for (std::size_t i = 0; i < count; ++i) {
      if (results[i].line.length > 0) play(games[i], results[i].line.moves[0]);
    }
  }
  return games;
}

}  // namespace warpmate
