// Algebraic moves as people type them: in other languages, and in the wrong case.
#pragma once

#include "game/reading.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {

struct AlgebraicMove {
  San san;
  Move move{};
  SanError error = SanError::None;
  bool has_wrong_case = false;
};

class AlgebraicReader {
 public:
  /// `game` shows how its writer spells.
  AlgebraicReader(const PieceLetters& letters, std::span<const pgn::Token> game)
      : letters_(letters), game_(game) {}

  AlgebraicMove read(std::string_view text, const Position& position);
  /// The caller may know that the first `plain_tokens` have none.
  bool has_small_pieces(std::size_t plain_tokens = 0);

 private:
  AlgebraicMove read_english(std::string_view text, const Position& position);

  const PieceLetters& letters_;
  std::span<const pgn::Token> game_;
  std::optional<bool> has_small_pieces_;
};

/// For a move with an error.
Finding refusal_of(const AlgebraicMove& read, const Position& position);

}  // namespace warpmate
