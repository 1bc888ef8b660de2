// Writes a game's tokens again, with each move in its canonical form.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "game/checked_game.hpp"
#include "notation/descriptive.hpp"
#include "pgn/writer.hpp"

namespace warpmate {

class Movetext : public pgn::MovetextWriter {
 public:
  Movetext(std::string& out, const CheckedGame& game, Notation notation);

  /// A line with its variations, and without parentheses of its own.
  void write_line(const Position& start, std::span<const pgn::Token> tokens);
  /// Glyphs are left only in a game without moves, and become comments.
  void close(pgn::Result result);

 private:
  void write_move(const DescriptiveBoard& board, Move move);
  void write_glyphs();

  Notation notation_;
  bool is_chess960_;
  /// Other programs refuse a glyph that follows no move, so it waits for one.
  std::vector<const pgn::Token*> glyphs_;
};

}  // namespace warpmate
