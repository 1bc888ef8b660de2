// Which squares each kind of piece attacks. Sliders use subtraction (hyperbola quintessence), so
// the tables are under 4 KB and leave the caches to the network and the hash table.
#pragma once

#include <cstdint>

#include "warpmate/chess/bitboard.hpp"

namespace warpmate {
namespace detail {

/// The lines through a square, without the square itself.
struct alignas(16) Lines {
  Bitboard diagonal, antidiagonal, file, rank;
};

struct alignas(16) Steps {
  Bitboard knight, king;
};

struct AttackTables {
  Array<Lines, Square::kCount> lines;
  Array<Steps, Square::kCount> steps;
  Array<Array<std::uint8_t, 64>, 8> along_rank;  // by file, then by the men on files b to g
};

constexpr std::uint8_t slide_along_rank(int file, int occupied) {
  int reached = 0;
  for (int step = -1; step <= 1; step += 2) {
    for (int to = file + step; to >= 0 && to < 8; to += step) {
      reached |= 1 << to;
      if ((occupied >> to & 1) != 0) break;
    }
  }
  return static_cast<std::uint8_t>(reached);
}

constexpr void add_geometry(Square from, Square to, Lines& lines, Steps& steps) {
  const int files = to.file() - from.file();
  const int ranks = to.rank() - from.rank();
  if (files == ranks) lines.diagonal |= bit(to);
  if (files == -ranks) lines.antidiagonal |= bit(to);
  if (files == 0) lines.file |= bit(to);
  if (ranks == 0) lines.rank |= bit(to);
  if (magnitude(files * ranks) == 2) steps.knight |= bit(to);
  if (magnitude(files) <= 1 && magnitude(ranks) <= 1) steps.king |= bit(to);
}

constexpr AttackTables make_attack_tables() {
  AttackTables tables{};
  for (int from = 0; from < Square::kCount; ++from) {
    for (int to = 0; to < Square::kCount; ++to) {
      if (to != from)
        add_geometry(Square(from), Square(to), tables.lines[from], tables.steps[from]);
    }
  }
  for (int file = 0; file < 8; ++file) {
    for (int inner = 0; inner < 64; ++inner) {
      tables.along_rank[file][inner] = slide_along_rank(file, inner << 1);
    }
  }
  return tables;
}

WM_CONSTANT_TABLE(AttackTables, attack_tables, make_attack_tables())

/// For a line with one square a rank, which reversing the bytes turns around.
WM_HD Bitboard slide(Square from, Bitboard line, Bitboard occupied) {
  const Bitboard blockers = occupied & line;
  const Bitboard upward = blockers - bit(from);
  const Bitboard downward = reverse_bytes(blockers) - reverse_bytes(bit(from));
  return (upward ^ reverse_bytes(downward)) & line;
}

}  // namespace detail

WM_HD constexpr Bitboard pawn_attacks(Bitboard pawns, Color color) {
  return beside(advanced(pawns, color));
}

WM_HD Bitboard knight_attacks(Square from) {
  return detail::attack_tables().steps[from.index()].knight;
}

WM_HD Bitboard king_attacks(Square from) {
  return detail::attack_tables().steps[from.index()].king;
}

WM_HD Bitboard bishop_attacks(Square from, Bitboard occupied) {
  const detail::Lines& lines = detail::attack_tables().lines[from.index()];
  return detail::slide(from, lines.diagonal, occupied) |
         detail::slide(from, lines.antidiagonal, occupied);
}

WM_HD Bitboard rook_attacks(Square from, Bitboard occupied) {
  const detail::AttackTables& tables = detail::attack_tables();
  const int shift = from.index() & 56;
  const auto inner = static_cast<int>(occupied >> (shift + 1) & 63);
  return Bitboard{tables.along_rank[from.file()][inner]} << shift |
         detail::slide(from, tables.lines[from.index()].file, occupied);
}

/// What a bishop attacks on an empty board.
WM_HD Bitboard diagonals_through(Square square) {
  const detail::Lines& lines = detail::attack_tables().lines[square.index()];
  return lines.diagonal | lines.antidiagonal;
}

/// What a rook attacks on an empty board.
WM_HD Bitboard straights_through(Square square) {
  const detail::Lines& lines = detail::attack_tables().lines[square.index()];
  return lines.file | lines.rank;
}

WM_HD Bitboard attacks_of(Piece piece, Square from, Bitboard occupied) {
  // No else-branches: lanes with different pieces then share the two slider steps.
  const PieceType type = piece.type();
  Bitboard attacks = 0;
  if (type == PieceType::Pawn) attacks = pawn_attacks(bit(from), piece.color());
  if (type == PieceType::Knight) attacks = knight_attacks(from);
  if (type == PieceType::King) attacks = king_attacks(from);
  if (type == PieceType::Bishop || type == PieceType::Queen) {
    attacks = bishop_attacks(from, occupied);
  }
  if (type == PieceType::Rook || type == PieceType::Queen) attacks |= rook_attacks(from, occupied);
  return attacks;
}

/// The whole line through `from` and `through`, less `from`; empty if they share none.
WM_HD Bitboard line_through(Square from, Square through) {
  const detail::Lines& lines = detail::attack_tables().lines[from.index()];
  const Bitboard target = bit(through);
  Bitboard line = 0;
  if ((lines.diagonal & target) != 0) line = lines.diagonal;
  if ((lines.antidiagonal & target) != 0) line = lines.antidiagonal;
  if ((lines.file & target) != 0) line = lines.file;
  if ((lines.rank & target) != 0) line = lines.rank;
  return line;
}

/// The squares strictly between two on one line; empty if they share none.
WM_HD Bitboard between(Square a, Square b) {
  return line_through(a, b) & ((bit(a) - 1) ^ (bit(b) - 1)) & ~bit(b);
}

}  // namespace warpmate
