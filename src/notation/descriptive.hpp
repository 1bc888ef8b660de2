// Moves in English descriptive notation: P-K4, QRxKtP. Ranks count from the mover's side.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "warpmate/chess/movegen.hpp"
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

    bool operator==(const Man&) const = default;
  };

  Kind kind = Kind::Normal;
  Man mover;
  Man target;  // the man taken; only squares for a plain move, and only a wing for castling
  PieceType promotion = PieceType::None;
  bool is_en_passant = false;
  CheckMark mark = CheckMark::None;
  std::size_t length = 0;  // of its text

  bool operator==(const Descriptive&) const = default;
};

/// The move at the front of `text`. It may have blanks in it, and others may follow.
std::optional<Descriptive> read_descriptive(std::string_view text);
/// The same, but much quicker for a text of just one move.
std::optional<Descriptive> recall_descriptive(std::string_view text);
/// The length of the move at the front of `text`, or 0. It is much quicker for ordinary movetext.
std::size_t descriptive_length(std::string_view text);

/// Whether a legal move of a piece that `text` names may be what it means.
bool fits(const Descriptive& text, const Position& position, Move move);

/// A position, and which of its men began on the king's side.
class DescriptiveBoard {
 public:
  /// A legal move that fits a text, and how far that has to be stretched for it: 0 if not at all.
  struct Reading {
    Move move;
    int strain;
  };

  struct Readings {
    std::array<Reading, kMaxMoves> room;
    std::size_t size;

    [[nodiscard]] const Reading* begin() const { return room.data(); }
    [[nodiscard]] const Reading* end() const { return room.data() + size; }
    [[nodiscard]] const Reading& operator[](std::size_t index) const { return room[index]; }
    /// Whether the first has no strain, and all others have at least `least_of_others`.
    [[nodiscard]] bool has_clear_first(int least_of_others = 1) const {
      return size > 0 && room[0].strain == 0 && (size == 1 || room[1].strain >= least_of_others);
    }
  };

  explicit DescriptiveBoard(const Position& position);

  [[nodiscard]] const Position& position() const { return position_; }
  [[nodiscard]] DescriptiveBoard after(Move move) const;

  /// The least strained first.
  [[nodiscard]] Readings readings(const Descriptive& text) const;
  /// The shortest text of which a legal or null move is the one unstrained reading.
  [[nodiscard]] std::string name_of(Move move) const;

  bool operator==(const DescriptiveBoard&) const = default;

 private:
  /// Whether `name` is clearly that move, and gives each piece the wing where it began.
  [[nodiscard]] bool is_good_name(std::string_view name, Move move) const;
  [[nodiscard]] int strain_of_wing(Wing wing, Square square, Bitboard rivals) const;

  Position position_;
  Bitboard kings_men_;
};

}  // namespace warpmate
