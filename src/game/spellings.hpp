// What the texts of ordinary moves say. A database has few different ones, so each is read once.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "warpmate/chess/bitboard.hpp"

namespace warpmate {

/// What `read_san` makes of a text, in a word. A plain move names its man, and is no promotion or
/// mate.
struct Spelling {
  /// Stands for a pawn's step where a PieceType stands for a man's attacks.
  static constexpr int kPush = 0;
  /// All squares, each file and each rank.
  static constexpr std::array<Bitboard, 17> kOrigins = [] {
    std::array<Bitboard, 17> origins{kAllSquares};
    for (int i = 0; i < 8; ++i) {
      origins[1 + i] = file_squares(i);
      origins[9 + i] = rank_squares(i);
    }
    return origins;
  }();

  std::uint8_t piece;    // None if it is no plain move
  std::uint8_t reach;    // the piece, or kPush
  std::uint8_t origins;  // in kOrigins
  std::uint8_t to;       // of castling, the rook's file in standard chess
  bool castles;
  bool captures;
  bool checks;
  bool resets_clock;
};

class Spellings {
 public:
  static constexpr std::size_t kLongest = 7;

  /// Eight bytes must be readable from the start of `text`.
  Spelling of(std::string_view text) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, text.data(), sizeof bytes);
    bytes &= (std::uint64_t{1} << 8 * text.size()) - 1;
    Known& known = table_[bytes * 0x9E3779B97F4A7C15 >> (64 - kBits)];
    if (known.bytes != bytes) known = {bytes, read(text)};
    return known.spelling;
  }

 private:
  static constexpr int kBits = 14;

  struct Known {
    std::uint64_t bytes;
    Spelling spelling;
  };

  static Spelling read(std::string_view text);

  std::array<Known, 1 << kBits> table_{};
};

}  // namespace warpmate
