#include "games.hpp"

#include <algorithm>
#include <unordered_set>

#include "game/checked_game.hpp"
#include "game/facts/evals.hpp"
#include "io/input.hpp"

namespace warpmate::train {
namespace {

constexpr std::size_t kTheoryPlies = 30;
constexpr int kEndingMen = 12;

template <typename Visit>
void for_each_game(std::span<const std::string> paths, Visit visit) {
  for (const std::string& path : paths) {
    io::Input input(path, "", {});
    pgn::Splitter splitter(input);
    while (std::optional<pgn::Record> record = splitter.next_game()) {
      CheckedGame checked;
      checked.record = std::move(*record);
      check(checked);
      if (checked.status != GameStatus::Ok || std::ranges::any_of(checked.moves, &Move::is_null)) {
        continue;
      }
      visit(Game{checked.start, checked.moves, read_evals(checked)});
    }
  }
}

Key identity_of(const Game& game) {
  Key identity = scramble(game.start.key());
  for (const Move move : game.moves) identity = scramble(identity + move.bits());
  return identity;
}

template <typename Visit>
void for_each_position(const Game& game, Visit visit) {
  Position position = game.start;
  for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
    position = position.after(game.moves[ply]);
    visit(position, ply + 1);
  }
}

}  // namespace

std::vector<Game> read_games(std::span<const std::string> paths,
                             std::span<const std::string> excepted) {
  std::unordered_set<Key> seen;
  std::unordered_set<Key> barred;
  for_each_game(excepted, [&](const Game& game) {
    seen.insert(identity_of(game));
    barred.insert(game.start.key());
    for_each_position(game, [&](const Position& position, std::size_t ply) {
      if (ply > kTheoryPlies && count_bits(position.occupied()) > kEndingMen) {
        barred.insert(position.key());
      }
    });
  });
  std::vector<Game> games;
  for_each_game(paths, [&](Game game) {
    bool is_wanted = seen.insert(identity_of(game)).second && !game.moves.empty();
    for_each_position(game, [&](const Position& position, std::size_t ply) {
      // Puzzles start from openings too, which thousands of games pass through.
      is_wanted = is_wanted && (ply <= kTheoryPlies / 2 || !barred.contains(position.key()));
    });
    if (is_wanted) games.push_back(std::move(game));
  });
  return games;
}

}  // namespace warpmate::train
