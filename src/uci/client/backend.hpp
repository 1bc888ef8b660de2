// The back end that asks someone's UCI engine.
#pragma once

#include <memory>

#include "backend/backend.hpp"
#include "uci/client/search.hpp"

namespace warpmate::uci {

struct BackendOptions {
  EngineSettings engine;
  int processes = 1;
  /// What one of the engine's pawns is worth, in hundredths of ours.
  int scale_percent = 100;
  SearchLimit limit{};
  /// Hears, from any thread, of an engine that ignores its limit.
  SearchClient::Notify notify{};
  /// It has to rank moves, so one that ignores `searchmoves` is refused.
  bool ranks_moves = false;
};

/// The engine cannot search one game, though it can search the start position.
struct GameError : EngineError {
  using EngineError::EngineError;
};

/// Its name is the engine's. Each game of a batch goes to one process, after `ucinewgame`. A
/// process that fails is replaced and the game begun again. After a second failure the game is
/// given up, with a GameError or, for it and all later games, with an EngineError.
std::unique_ptr<Backend> make_backend(const BackendOptions& options, const std::stop_token& stop);

}  // namespace warpmate::uci
