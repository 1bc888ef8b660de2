// Positions and games for tests of the rules, the search and the analysis.
#pragma once

#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "backend/cross_check.hpp"
#include "warpmate/chess/movegen.hpp"
#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate::testing {

inline Position from_fen(std::string_view fen) {
  const ParsedFen parsed = parse_fen(fen);
  if (!parsed.ok()) throw std::invalid_argument("bad FEN in a test: " + std::string(fen));
  return parsed.position;
}

/// `moves` are UCI, apart by spaces; 0000 passes.
inline PlayedGame game_of(std::string_view fen, const std::string& moves) {
  PlayedGame game{{from_fen(fen)}, {}};
  std::istringstream words(moves);
  for (std::string word; words >> word;) {
    const Position position = game.positions.back();
    const ParsedUci parsed = word == "0000" ? ParsedUci{} : parse_uci(word, position);
    if (parsed.error != UciError::None) throw std::invalid_argument("bad move in a test: " + word);
    game.moves.push_back(parsed.move);
    game.positions.push_back(parsed.move.is_null() ? position.after_null_move()
                                                   : position.after(parsed.move));
  }
  return game;
}

/// Seeded random play, in turn from the start and from each awkward position.
inline std::vector<PlayedGame> random_games(std::size_t count, std::size_t most_plies) {
  std::vector<Position> starts = awkward_positions();
  starts.insert(starts.begin(), Position::start());
  std::vector<PlayedGame> games;
  std::uint64_t seed = 0;
  while (games.size() < count) {
    PlayedGame game{{starts[games.size() % starts.size()]}, {}};
    while (game.moves.size() < most_plies) {
      const MoveList moves(game.positions.back());
      if (moves.empty()) break;
      game.moves.push_back(moves[static_cast<int>(scramble(++seed) % moves.size())]);
      game.positions.push_back(game.positions.back().after(game.moves.back()));
    }
    games.push_back(game);
  }
  return games;
}

}  // namespace warpmate::testing
