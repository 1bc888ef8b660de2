// What `--material`, `--pattern` and `--position` seek on the board.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "warpmate/chess/position.hpp"

namespace warpmate {

/// A main line that has been replayed.
struct PlayedLine {
  const Position& start;
  std::span<const Move> moves;
  const Position& end;
};

class Material {
 public:
  /// "KRP*vKR": a star makes the man before it any number of them, or none. Throws
  /// std::invalid_argument.
  explicit Material(std::string_view text);

  /// Whether two positions in a row have it, the same way round.
  [[nodiscard]] bool occurs_in(const PlayedLine& line) const;

 private:
  static constexpr int kTypes = 7;
  /// By PieceType.
  struct Side {
    std::array<int, kTypes> least{};
    std::array<bool, kTypes> may_have_more{};
    int fewest_men = 0, most_men = 0;

    [[nodiscard]] bool read(std::string_view text);
    [[nodiscard]] bool fits(const Position& position, Color color) const;
  };

  /// A bit for each colour that may be the first side.
  [[nodiscard]] unsigned ways_in(const Position& position) const;

  std::array<Side, 2> sides_;
};

class Pattern {
 public:
  /// "Bh7 Ng5 kg8". Throws std::invalid_argument.
  explicit Pattern(std::string_view text);

  [[nodiscard]] bool occurs_in(const PlayedLine& line) const;

 private:
  Position men_{};
};

/// All the men and the side to move. Castling and en passant rights are left out: people seldom
/// know them of a position that they seek.
class Diagram {
 public:
  /// A line of FEN or EPD. Throws std::invalid_argument.
  explicit Diagram(std::string_view text);

  [[nodiscard]] bool occurs_in(const PlayedLine& line) const;

 private:
  Position sought_{};
};

}  // namespace warpmate
