// How games are read, and what reading a line of moves gives.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "game/game_filter.hpp"
#include "pgn/diagnostics.hpp"
#include "pgn/game.hpp"
#include "warpmate/notation/fen.hpp"

namespace warpmate {

enum class Notation : std::uint8_t { San, Descriptive, Uci };

/// For king, queen, rook, bishop, knight and, if it has one, pawn. Empty for English.
using PieceLetters = std::vector<std::string>;

/// "KDTLS", or with commas where a name has several letters. Throws std::invalid_argument.
PieceLetters read_piece_letters(std::string_view text);

struct ReadingOptions {
  Notation notation = Notation::San;  // which takes in UCI too
  PieceLetters letters{};
  bool repairs = false;
  const GameFilter* selection = nullptr;
  /// For lines of FEN. A game's own tags decide its rules.
  CastlingRules position_rules = CastlingRules::Inferred;
  bool may_have_grown = false;  // as in pgn::ParseOptions
  /// Changes a game that has been selected and replayed, before anything else sees it.
  std::function<void(CheckedGame&)> amend{};
};

struct Finding {
  pgn::Code code;
  std::string message;
};

struct LineReading {
  std::vector<Move> moves;         // up to the failure
  std::optional<Finding> failure;  // its message goes on from the move's text
  std::vector<std::pair<std::size_t, Finding>> warnings;  // by ply
};

/// Gives the first tokens their moves, so that replay does not read their texts.
inline void settle(std::span<pgn::Token* const> tokens, std::span<const Move> moves) {
  for (std::size_t i = 0; i < moves.size(); ++i) {
    tokens[i]->move = static_cast<std::uint16_t>(moves[i].bits());
    tokens[i]->is_resolved = true;
  }
}

}  // namespace warpmate
