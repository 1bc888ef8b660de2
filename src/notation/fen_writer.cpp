#include <charconv>
#include <cstring>

#include "base/processor.hpp"
#include "castling.hpp"
#include "notation/names.hpp"
#include "warpmate/notation/fen.hpp"

namespace warpmate {
namespace {

/// The text of a rank, all but the letters of its men.
struct RankLayout {
  std::array<char, 8> text{};
  std::array<std::uint8_t, 8> place_of_file{};
  std::uint8_t length = 0;
};

/// By the files that are occupied. It saves a branch on each square, which no CPU could predict.
constexpr auto kRankLayouts = [] {
  std::array<RankLayout, 256> layouts{};
  for (std::size_t men = 0; men < layouts.size(); ++men) {
    auto& [text, place_of_file, length] = layouts[men];
    for (int file = 0; file < 8; ++file) {
      if ((men >> file & 1) != 0) {
        place_of_file[file] = length++;
      } else if (file > 0 && is_digit(text[length - 1])) {
        ++text[length - 1];
      } else {
        text[length++] = '1';
      }
    }
  }
  return layouts;
}();

/// Upper case becomes lower for Black.
char fen_letter(char capital, Color color) {
  return static_cast<char>(capital + ('a' - 'A') * index_of(color));
}

// Each of these writes at `out`, and returns the end of its text.

char* write_men(char* out, const Position& position) {
  std::array<char*, 8> starts;
  std::array<const RankLayout*, 8> layouts;
  for (int rank = 7; rank >= 0; --rank) {
    const RankLayout& layout = kRankLayouts[position.occupied() >> 8 * rank & 0xFF];
    starts[rank] = out;
    layouts[rank] = &layout;
    std::memcpy(out, layout.text.data(), layout.text.size());
    out += layout.length;
    *out++ = '/';
  }
  const Position board = position;  // which no write through a char* can change
  for (Bitboard men = board.occupied(); men != 0;) {
    const Square square = pop_square(men);
    const Piece piece = board.piece_on(square);
    starts[square.rank()][layouts[square.rank()]->place_of_file[square.file()]] =
        fen_letter(piece_letter(piece.type()), piece.color());
  }
  return out - 1;
}

char* write_castling(char* out, const Position& position) {
  if (position.castling_rooks() == 0) {
    *out = '-';
    return out + 1;
  }
  for (const Color color : {Color::White, Color::Black}) {
    for (const bool kingside : {true, false}) {
      const Bitboard rook = position.castling_rooks() & wing_of(position, color, kingside);
      if (rook == 0) continue;
      const char wing = kingside ? 'K' : 'Q';
      const bool outermost = rook == outermost_rook(position, color, kingside);
      *out++ =
          fen_letter(outermost ? wing : upper_case(file_letter(first_square(rook).file())), color);
    }
  }
  return out;
}

}  // namespace

std::string to_fen(const Position& position) {
  constexpr int kLongestCounter = 5;
  std::array<char, 96> text;  // a full board takes 71, and the other fields at most 22
  char* out = with_bit_instructions([&] { return write_men(text.data(), position); });
  *out++ = ' ';
  *out++ = position.side_to_move() == Color::White ? 'w' : 'b';
  *out++ = ' ';
  out = write_castling(out, position);
  *out++ = ' ';
  if (position.has_en_passant()) {
    *out++ = file_letter(position.en_passant_square().file());
    *out++ = rank_digit(position.en_passant_square().rank());
  } else {
    *out++ = '-';
  }
  for (const int counter : {position.halfmove_clock(), position.move_number()}) {
    *out++ = ' ';
    out = std::to_chars(out, out + kLongestCounter, counter).ptr;
  }
  return {text.data(), out};
}

bool has_chess960_rights(const Position& position) {
  return (position.castling_rooks() & ~standard_castling_squares(position)) != 0;
}

}  // namespace warpmate
