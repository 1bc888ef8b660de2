// Moves in English descriptive notation: P-K4, QRxKtP. Ranks count from the mover's side.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "warpmate/notation/san.hpp"

namespace warpmate {

enum class Wing : std::uint8_t { Either, Queens, Kings };

/// What the text of a move says. Squares are as White would see them if White were the mover.
struct Descriptive {
  enum class Kind : std::uint8_t { Normal, Capture, Castling, Null };

  struct Man {
    PieceType type = PieceType::None;
    Wing wing = Wing::Either;  // as in "the king's rook"
    Bitboard squares = kAllSquares;
  };

  Kind kind = Kind::Normal;
  Man mover;
  Man target;  // the man taken; only squares for a plain move, and only a wing for castling
  PieceType promotion = PieceType::None;
  bool is_en_passant = false;
  CheckMark mark = CheckMark::None;
  std::size_t length = 0;  // of its text
};

/// The move at the front of `text`. It may have blanks in it, and others may follow.
std::optional<Descriptive> read_descriptive(std::string_view text);

/// A position, and which of its men began on the king's side.
class DescriptiveBoard {
 public:
  /// A legal move that fits a text, and how far that has to be stretched for it: 0 if not at all.
  struct Reading {
    Move move;
    int strain;
  };

  explicit DescriptiveBoard(const Position& position);

  [[nodiscard]] const Position& position() const { return position_; }
  [[nodiscard]] DescriptiveBoard after(Move move) const;

  /// The least strained first.
  [[nodiscard]] std::vector<Reading> readings(const Descriptive& text) const;
  /// The shortest text of which a legal or null move is the one unstrained reading.
  [[nodiscard]] std::string name_of(Move move) const;

  bool operator==(const DescriptiveBoard&) const = default;

 private:
  [[nodiscard]] int strain_of_wing(Wing wing, Square square, Bitboard rivals) const;

  Position position_;
  Bitboard kings_men_;
};

}  // namespace warpmate
