// The letters and words for squares, pieces and colours.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "warpmate/chess/types.hpp"

namespace warpmate {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_file_letter(char c) { return c >= 'a' && c <= 'h'; }
constexpr bool is_rank_digit(char c) { return c >= '1' && c <= '8'; }
constexpr char file_letter(int file) { return static_cast<char>('a' + file); }
constexpr char rank_digit(int rank) { return static_cast<char>('1' + rank); }

// Those of <cctype> depend on the locale.
constexpr char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr char upper_case(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 32) : c; }

inline std::string square_name(Square square) {
  return {file_letter(square.file()), rank_digit(square.rank())};
}

constexpr std::optional<Square> read_square(std::string_view text) {
  if (text.size() != 2 || !is_file_letter(text[0]) || !is_rank_digit(text[1])) return std::nullopt;
  return Square(text[0] - 'a', text[1] - '1');
}

/// In upper case.
constexpr char piece_letter(PieceType type) { return std::string_view("?PBNRKQ")[index_of(type)]; }

/// None for anything but an upper-case piece letter.
constexpr PieceType piece_type_of(char letter) {
  for (int code = index_of(PieceType::Pawn); code <= index_of(PieceType::Queen); ++code) {
    const auto type = static_cast<PieceType>(code);
    if (piece_letter(type) == letter) return type;
  }
  return PieceType::None;
}

constexpr bool is_promotion_piece(PieceType type) {
  return type != PieceType::None && type != PieceType::Pawn && type != PieceType::King;
}

constexpr std::string_view piece_name(PieceType type) {
  constexpr std::array<std::string_view, 7> kNames{"piece", "pawn", "bishop", "knight",
                                                   "rook",  "king", "queen"};
  return kNames[index_of(type)];
}

constexpr std::string_view color_name(Color color) {
  return color == Color::White ? "White" : "Black";
}

}  // namespace warpmate
