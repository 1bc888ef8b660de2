#include "game/plain_moves.hpp"

#include <array>
#include <cstring>
#include <memory>

#include "pgn/byte_masks.hpp"
#include "warpmate/chess/movegen.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

/// Stands for a pawn's step where a PieceType stands for a man's attacks.
constexpr int kPush = 0;

/// What `read_san` makes of a text of at most seven bytes.
struct Spelling {
  std::uint64_t bytes;
  Bitboard origins;  // none if it is no plain move
  std::uint8_t piece;
  std::uint8_t kind;  // the piece, or kPush
  std::uint8_t to;
  bool captures;
  bool checks;
  bool may_be_bishop;
};

/// A database has few different moves, so each is read once.
class Spellings {
 public:
  const Spelling& of(std::string_view text) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, text.data(), sizeof bytes);
    bytes &= (std::uint64_t{1} << 8 * text.size()) - 1;
    Spelling& known = table_[bytes * 0x9E3779B97F4A7C15 >> (64 - kBits)];
    if (known.bytes != bytes) known = read(text, bytes);
    return known;
  }

 private:
  static constexpr int kBits = 13;

  [[gnu::noinline]] static Spelling read(std::string_view text, std::uint64_t bytes) {
    const auto [san, error] = read_san(text);
    const bool is_plain = error == SanError::None && san.kind == San::Kind::Normal &&
                          san.piece != PieceType::None && san.promotion == PieceType::None &&
                          san.mark != CheckMark::Mate &&
                          (san.piece != PieceType::Pawn || !contains(kBackRanks, san.to));
    if (!is_plain) return {bytes, 0, 0, 0, 0, false, false, false};
    return {bytes,
            san.origins,
            static_cast<std::uint8_t>(san.piece),
            static_cast<std::uint8_t>(
                san.piece == PieceType::Pawn && !san.captures ? kPush : index_of(san.piece)),
            static_cast<std::uint8_t>(san.to.index()),
            san.captures,
            san.mark == CheckMark::Check,
            text.front() == 'b' && text[1] > '8'};
  }

  std::array<Spelling, 1 << kBits> table_{};
};

constexpr std::size_t kMostAtOnce = 128;

std::size_t look_up(std::span<const pgn::Token> tokens, const PlainText& text,
                    std::span<Spelling> found) {
  thread_local const auto spellings = std::make_unique<Spellings>();
  Spellings& known = *spellings;
  std::size_t size = 0;
  for (const pgn::Token& token : tokens.first(std::min(tokens.size(), found.size()))) {
    if (token.kind != pgn::Token::Kind::Move || token.is_resolved || token.text.size() > 7 ||
        text.end - token.text.data() < 8)
      break;
    const Spelling& spelling = known.of(token.text);
    if (spelling.origins == 0 || (text.has_small_pieces && spelling.may_be_bishop)) break;
    found[size++] = spelling;
  }
  return size;
}

/// What needs no board, in tables that fit the first-level cache.
class Geometry {
 public:
  Geometry() {
    for (int from = 0; from < Square::kCount; ++from) {
      for (int to = 0; to < Square::kCount; ++to) {
        const Square a(from);
        const Square b(to);
        if (line_through(a, b) == 0) continue;
        const auto sign = [](int step) { return clamped(step, -1, 1) + 1; };
        direction_[from][to] = static_cast<std::uint8_t>(1 + 3 * sign(b.rank() - a.rank()) +
                                                         sign(b.file() - a.file()));
        rays_[from][direction_[from][to]] |= bit(b);
      }
    }
    for (const Color color : {Color::White, Color::Black}) {
      for (int square = 0; square < Square::kCount; ++square) {
        auto& sources = sources_[index_of(color)][square];
        for (int type = 1; type < kTypes; ++type)
          sources[type] =
              attacks_of({opponent(color), static_cast<PieceType>(type)}, Square(square), 0);
        const Bitboard behind = advanced(bit(Square(square)), opponent(color));
        sources[kPush] =
            behind | (advanced(behind, opponent(color)) & rank_squares(1 + 5 * index_of(color)));
      }
    }
  }

  /// From `from`, without it, through `through` to the edge; empty if they share no line.
  [[nodiscard]] Bitboard ray(Square from, Square through) const {
    return rays_[from.index()][direction_[from.index()][through.index()]];
  }
  /// From where such a man reaches `to` on an empty board.
  [[nodiscard]] Bitboard sources(Color color, int kind, Square to) const {
    return sources_[index_of(color)][to.index()][kind];
  }

 private:
  static constexpr int kTypes = 7;

  std::array<std::array<std::uint8_t, Square::kCount>, Square::kCount> direction_{};
  std::array<std::array<Bitboard, 10>, Square::kCount> rays_{};
  std::array<std::array<std::array<Bitboard, kTypes>, Square::kCount>, 2> sources_{};
};

/// All bits if it holds, else none.
Bitboard mask_if(bool holds) { return 0 - static_cast<Bitboard>(holds); }

/// The men that fit, pins aside.
Bitboard movers_of(const Spelling& spelling, const Position& position, const Geometry& geometry) {
  const Square to(spelling.to);
  const auto plane = [&](int index) {
    return position.plane(index) ^ mask_if((spelling.piece >> index & 1) == 0);
  };
  const Bitboard targets = (position.theirs() & mask_if(spelling.captures)) |
                           (~position.occupied() & mask_if(!spelling.captures));
  Bitboard movers = geometry.sources(position.side_to_move(), spelling.kind, to) &
                    spelling.origins & position.ours() & plane(0) & plane(1) & plane(2) &
                    mask_if(contains(targets, to));
  for (Bitboard rest = movers; rest != 0;) {
    const Square from = pop_square(rest);
    movers &=
        ~(bit(from) &
          mask_if((geometry.ray(from, to) & geometry.ray(to, from) & position.occupied()) != 0));
  }
  return movers;
}

bool is_attacked(const Position& position, Square king, Bitboard enemies) {
  return (position.attackers_of(king, position.occupied()) & enemies) != 0;
}

[[gnu::noinline]] bool is_mated(Position position) { return !has_legal_move(position); }

}  // namespace

WM_ALSO_FOR_NEWER_CPUS [[gnu::flatten]] PlainRun play_plain_moves(const Position& start,
                                                                  std::span<pgn::Token> tokens,
                                                                  const PlainText& text,
                                                                  Key* keys) {
  static const Geometry geometry;
  // Looked up first and all together, so that their cache misses overlap.
  std::array<Spelling, kMostAtOnce> spellings;
  const std::size_t size = look_up(tokens, text, spellings);
  bool was_in_check = size > 0 && is_in_check(start);
  Position position = start;
  Position before = start;
  std::size_t count = 0;
  for (const Spelling& spelling : std::span(spellings).first(size)) {
    const Bitboard movers = movers_of(spelling, position, geometry);
    if (movers == 0 || has_several(movers)) break;
    const Move move(first_square(movers), Square(spelling.to));
    const Position next = position.after(move);
    // Both kings are looked at only if the move has to do with them.
    const Square own = first_square(next.kings() & next.theirs());
    const Square other = first_square(next.kings() & next.ours());
    const Bitboard sliders = next.diagonal_sliders() | next.straight_sliders();
    const Bitboard exposing = (geometry.ray(own, move.from()) & sliders & next.ours()) |
                              (bit(own) & bit(move.to())) | mask_if(was_in_check);
    if (exposing != 0 && is_attacked(next, own, next.ours())) break;
    const Bitboard checking =
        (geometry.ray(other, move.from()) & sliders & next.theirs()) |
        (geometry.sources(position.side_to_move(), spelling.piece, other) & bit(move.to()));
    if ((checking != 0 && is_attacked(next, other, next.theirs())) != spelling.checks) break;
    was_in_check = spelling.checks;
    if (spelling.checks && is_mated(next)) break;
    tokens[count].move = static_cast<std::uint16_t>(move.bits());
    keys[count++] = position.key();
    before = position;
    position = next;
  }
  return {position, before, count};
}

}  // namespace warpmate
