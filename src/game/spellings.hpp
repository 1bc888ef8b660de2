// What the texts of ordinary moves say. But for their squares there are few different ones, so each
// is read once.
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
  /// These stand for a pawn's moves where a PieceType stands for a man's attacks. Neither leads to
  /// a back rank.
  static constexpr int kPush = 0, kPawnCapture = 7;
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
  std::uint8_t reach;    // the piece, kPush or kPawnCapture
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

  /// `text` must have from two to `kLongest` bytes, and eight must be readable from its start.
  void look_up(std::string_view text, Spelling& spelling) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, text.data(), sizeof bytes);
    bytes &= (std::uint64_t{1} << 8 * text.size()) - 1;
    // The text is looked up with a1 for its square, which keeps the table in the cache.
    const std::size_t place = 8 * (text.size() - 2 - static_cast<std::size_t>(text.back() == '+'));
    std::uint64_t from_a1 = ((bytes >> place % 64) - ('a' | '1' << 8)) & 0xFFFF;
    if ((from_a1 & ~std::uint64_t{0x0707}) != 0) from_a1 = 0;
    bytes -= from_a1 << place % 64;
    Known& known = table_[bytes * 0x9E3779B97F4A7C15 >> (64 - kBits)];
    if (known.bytes != bytes) known = {bytes, read(bytes, text.size())};
    std::memcpy(&spelling, &known.spelling, sizeof spelling);
    spelling.to += (from_a1 | from_a1 >> 5) & 63;
  }

 private:
  static constexpr int kBits = 12;

  struct Known {
    std::uint64_t bytes;
    Spelling spelling;
  };

  static Spelling read(std::uint64_t bytes, std::size_t size);

  std::array<Known, 1 << kBits> table_{};
};

}  // namespace warpmate
