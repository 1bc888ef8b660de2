// The vocabulary: colours, pieces, squares and moves.
#pragma once

#include <cstdint>

#include "warpmate/base/portability.hpp"

namespace warpmate {

enum class Color : std::uint32_t { White, Black };

WM_HD constexpr int index_of(Color color) { return static_cast<int>(color); }
WM_HD constexpr Color opponent(Color color) { return static_cast<Color>(index_of(color) ^ 1); }

/// The values are the three bit planes of a Position: 1 steps, 2 diagonal, 4 straight.
enum class PieceType : std::uint32_t { None, Pawn, Bishop, Knight, Rook, King, Queen };

WM_HD constexpr int index_of(PieceType type) { return static_cast<int>(type); }

class Piece {
 public:
  static constexpr int kCount = 12;

  Piece() = default;
  WM_HD constexpr Piece(Color color, PieceType type)
      : code_(2 * index_of(type) + index_of(color)) {}
  WM_HD static constexpr Piece from_index(int index) { return Piece(index + 2); }

  [[nodiscard]] WM_HD constexpr Color color() const { return static_cast<Color>(code_ & 1); }
  [[nodiscard]] WM_HD constexpr PieceType type() const {
    return static_cast<PieceType>(code_ >> 1);
  }
  /// From 0 to 11; the lowest bit is the colour.
  [[nodiscard]] WM_HD constexpr int index() const { return code_ - 2; }
  WM_HD constexpr bool operator==(const Piece& other) const { return code_ == other.code_; }

 private:
  WM_HD constexpr explicit Piece(int code) : code_(code) {}

  int code_;
};

/// Files and ranks count from 0: a1 is 0, b1 is 1 and h8 is 63.
class Square {
 public:
  static constexpr int kCount = 64;

  Square() = default;
  WM_HD constexpr explicit Square(int index) : index_(index) {}
  WM_HD constexpr Square(int file, int rank) : index_(8 * rank + file) {}

  [[nodiscard]] WM_HD constexpr int index() const { return index_; }
  [[nodiscard]] WM_HD constexpr int file() const { return index_ & 7; }
  [[nodiscard]] WM_HD constexpr int rank() const { return index_ >> 3; }
  /// One rank further in the direction that `color`'s pawns move.
  [[nodiscard]] WM_HD constexpr Square ahead(Color color) const {
    return Square(index_ + 8 - 16 * index_of(color));
  }
  WM_HD constexpr bool operator==(const Square& other) const { return index_ == other.index_; }

 private:
  int index_;
};

WM_HD constexpr int back_rank(Color color) { return 7 * index_of(color); }

/// A move in 15 bits. Castling is stored as the king taking its own rook, which also serves
/// Chess960. `Move{}` is no move, and stands for the null move.
class Move {
 public:
  Move() = default;
  WM_HD constexpr Move(Square from, Square to) : Move(from, to, PieceType::None) {}

  WM_HD static constexpr Move promotion(Square from, Square to, PieceType type) {
    return {from, to, type};
  }
  WM_HD static constexpr Move en_passant(Square from, Square to) {
    return {from, to, PieceType::Pawn};
  }
  WM_HD static constexpr Move castling(Square king, Square rook) {
    return {king, rook, PieceType::King};
  }
  WM_HD static constexpr Move from_bits(std::uint32_t bits) { return Move(bits); }

  [[nodiscard]] WM_HD constexpr Square from() const { return Square(bits_ & 63); }
  [[nodiscard]] WM_HD constexpr Square to() const { return Square(bits_ >> 6 & 63); }
  [[nodiscard]] WM_HD constexpr bool is_null() const { return bits_ == 0; }
  /// Neither castling, en passant nor a promotion.
  [[nodiscard]] WM_HD constexpr bool is_plain() const { return mark() == PieceType::None; }
  [[nodiscard]] WM_HD constexpr bool is_castling() const { return mark() == PieceType::King; }
  [[nodiscard]] WM_HD constexpr bool is_en_passant() const { return mark() == PieceType::Pawn; }
  [[nodiscard]] WM_HD constexpr bool is_promotion() const {
    return !is_plain() && !is_castling() && !is_en_passant();
  }
  [[nodiscard]] WM_HD constexpr PieceType promoted_to() const {
    return is_promotion() ? mark() : PieceType::None;
  }
  /// For castling only.
  [[nodiscard]] WM_HD constexpr bool is_kingside() const { return to().index() > from().index(); }
  [[nodiscard]] WM_HD constexpr Square castled_king() const {
    return {is_kingside() ? 6 : 2, from().rank()};
  }
  [[nodiscard]] WM_HD constexpr Square castled_rook() const {
    return {is_kingside() ? 5 : 3, from().rank()};
  }
  [[nodiscard]] WM_HD constexpr std::uint32_t bits() const { return bits_; }
  WM_HD constexpr bool operator==(const Move& other) const { return bits_ == other.bits_; }

 private:
  WM_HD constexpr explicit Move(std::uint32_t bits) : bits_(static_cast<std::uint16_t>(bits)) {}
  WM_HD constexpr Move(Square from, Square to, PieceType mark)
      : bits_(static_cast<std::uint16_t>(from.index() | to.index() << 6 | index_of(mark) << 12)) {}

  // No pawn promotes to a pawn or a king, so those two values mark en passant and castling.
  [[nodiscard]] WM_HD constexpr PieceType mark() const {
    return static_cast<PieceType>(bits_ >> 12);
  }

  std::uint16_t bits_;
};
static_assert(sizeof(Move) == 2);

}  // namespace warpmate
