#include "openings/polyglot.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <tuple>

#include "openings/polyglot_keys.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate {
namespace {

constexpr int kCastlingKeys = 768;
constexpr int kEnPassantKeys = 772;
constexpr int kWhiteToMoveKey = 780;

/// Polyglot counts from the pawn to the king, in the usual order.
int number_of(PieceType type) {
  using enum PieceType;
  constexpr std::array kOrder{Pawn, Knight, Bishop, Rook, Queen, King};
  return static_cast<int>(std::ranges::find(kOrder, type) - kOrder.begin());
}

std::uint64_t polyglot_key(const Position& position) {
  std::uint64_t key = position.side_to_move() == Color::White ? kPolyglotKeys[kWhiteToMoveKey] : 0;
  for (Bitboard men = position.occupied(); men != 0;) {
    const Square square = pop_square(men);
    const Piece piece = position.piece_on(square);
    const int kind = 2 * number_of(piece.type()) + (piece.color() == Color::White ? 1 : 0);
    key ^= kPolyglotKeys[kind * Square::kCount + square.index()];
  }
  for (Bitboard rooks = position.castling_rooks(); rooks != 0;) {
    const Square rook = pop_square(rooks);
    const Color color = position.piece_on(rook).color();
    const bool is_queenside = rook.file() < position.king(color).file();
    key ^= kPolyglotKeys[kCastlingKeys + 2 * index_of(color) + (is_queenside ? 1 : 0)];
  }
  if (position.has_en_passant())
    key ^= kPolyglotKeys[kEnPassantKeys + position.en_passant_square().file()];
  return key;
}

/// Castling is the king taking its rook, as it is for us.
std::uint16_t polyglot_move(Move move) {
  const int promotion = move.is_promotion() ? number_of(move.promoted_to()) : 0;
  return static_cast<std::uint16_t>(move.to().index() | move.from().index() << 6 | promotion << 12);
}

/// After such a move Polyglot's key names the pawn's file, although the capture is illegal.
bool passes_pinned_pawn(const Position& position, Move move) {
  return position.type_on(move.from()) == PieceType::Pawn &&
         (move.from().index() ^ move.to().index()) == 16 &&
         (beside(bit(move.to())) & position.pawns() & position.theirs()) != 0 &&
         !position.after(move).has_en_passant();
}

struct PolyglotEntry {
  std::uint64_t key;
  std::uint16_t move;
  std::uint16_t weight;

  bool operator==(const PolyglotEntry&) const = default;
};

/// The moves come with the most played first.
void add_entries(std::deque<PolyglotEntry>& entries, std::uint64_t key,
                 std::span<const TreeMove> moves, std::uint32_t min_games) {
  constexpr std::uint64_t kHeaviest = UINT16_MAX;
  for (const TreeMove& each : moves) {
    if (each.games < min_games) return;
    const std::uint64_t weight =
        each.games * kHeaviest / std::max<std::uint64_t>(moves.front().games, kHeaviest);
    entries.push_back({key, polyglot_move(each.move),
                       static_cast<std::uint16_t>(std::max<std::uint64_t>(weight, 1))});
  }
}

void append_big_endian(std::string& bytes, std::uint64_t number, int size) {
  while (size-- > 0) bytes += static_cast<char>(number >> 8 * size);
}

}  // namespace

std::uint64_t write_polyglot(const OpeningTree& tree, std::uint32_t min_games, io::Output& output,
                             const std::stop_token& stop) {
  std::deque<PolyglotEntry> entries;
  tree.walk([&](const Position& position, std::span<const TreeMove> moves) {
    throw_if_stopped(stop);
    add_entries(entries, polyglot_key(position), moves, min_games);
    for (const TreeMove& each : moves) {
      if (!passes_pinned_pawn(position, each.move)) continue;
      const Position next = position.after(each.move);
      add_entries(entries,
                  polyglot_key(next) ^ kPolyglotKeys[kEnPassantKeys + each.move.to().file()],
                  tree.moves_from(next), min_games);
    }
  });
  std::ranges::sort(entries, {}, [](const PolyglotEntry& entry) {
    return std::tuple(entry.key, -entry.weight, entry.move);
  });
  entries.erase(std::unique(entries.begin(), entries.end()), entries.end());
  std::string bytes;
  for (const PolyglotEntry& entry : entries) {
    bytes.clear();
    append_big_endian(bytes, entry.key, 8);
    append_big_endian(bytes, entry.move, 2);
    append_big_endian(bytes, entry.weight, 2);
    append_big_endian(bytes, 0, 4);  // for programs that learn
    output.write(bytes);
  }
  return entries.size();
}

}  // namespace warpmate
