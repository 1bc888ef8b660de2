// What stands between one move of the main line and the next.
#pragma once

#include <forward_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pgn/game.hpp"
#include "warpmate/report/game_record.hpp"

namespace warpmate {

/// A comment, or a variation without its parentheses.
struct Remark {
  std::string_view comment;
  std::span<const pgn::Token> variation;

  [[nodiscard]] bool is_variation() const { return !variation.empty(); }
};

/// The glyphs, comments and variations of one move at a time, to be read or changed.
struct MoveAnnotations {
  /// Takes what stands from `next` up to the next move of the main line. The glyphs that are here
  /// stay, since those before the first move wait for it.
  void collect(const std::vector<pgn::Token>& tokens, std::size_t& next);

  /// Gives a comment these words. Without any, it is dropped.
  void reword(std::size_t index, std::string_view words);
  /// Drops the commands of that name whose value passes the test.
  void drop_commands(std::string_view name, bool (*is_dropped)(std::string_view value));

  /// As a reader sees them.
  [[nodiscard]] Commentary commentary() const;

  std::forward_list<std::string>& texts;  // what changed comments point to
  std::vector<pgn::Token> glyphs{};
  std::vector<Remark> remarks{};
};

/// For what stands before the first move.
MoveRemarks opening_remarks(const MoveAnnotations& annotations);

/// The moves of a variation, without those of its own variations.
std::vector<Move> moves_of(std::span<const pgn::Token> variation);
/// Whether it is nothing but moves.
bool is_bare(std::span<const pgn::Token> variation);

}  // namespace warpmate
