#include <algorithm>
#include <array>
#include <initializer_list>

#include "notation/descriptive.hpp"
#include "notation/names.hpp"

namespace warpmate {
namespace {

using enum PieceType;
using Kind = Descriptive::Kind;
using Man = Descriptive::Man;
using Spellings = std::initializer_list<std::string_view>;

constexpr bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }

Wing wing_named(PieceType type) {
  if (type == King) return Wing::Kings;
  return type == Queen ? Wing::Queens : Wing::Either;
}

/// One file, or two for a rook, knight or bishop with no wing. None if there is no such file.
Bitboard files_named(Wing wing, PieceType type) {
  if (type == King || type == Queen)
    return wing == Wing::Either ? file_squares(type == King ? 4 : 3) : 0;
  if (type == Pawn) return 0;
  const int file = type == Rook ? 0 : 1 + static_cast<int>(type == Bishop);
  return (wing == Wing::Kings ? 0 : file_squares(file)) |
         (wing == Wing::Queens ? 0 : file_squares(7 - file));
}

/// A place in the text. A `take` passes blanks first, and moves on only if it succeeds.
class Cursor {
 public:
  explicit Cursor(std::string_view text) : text_(text) {}

  [[nodiscard]] std::size_t offset() const { return at_; }
  [[nodiscard]] char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }

  /// How many bytes of blanks come next.
  [[nodiscard]] std::size_t gap() const {
    constexpr std::size_t kWidest = 200;
    std::size_t end = at_;
    while (end < text_.size() && end - at_ < kWidest) {
      const bool is_wide = text_[end] == '\xC2' && text_.substr(end).starts_with("\u00A0");
      if (!is_wide && static_cast<unsigned char>(text_[end]) > ' ') break;
      end += is_wide ? 2 : 1;
    }
    return end - at_;
  }

  bool take(Spellings spellings) { return take_from(at_ + gap(), spellings); }
  bool take_joined(Spellings spellings) { return take_from(at_, spellings); }

  /// With the dot that may end it.
  bool take_word(Spellings spellings) {
    Cursor after = *this;
    if (!after.take(spellings)) return false;
    if (Cursor joined = after; is_small_letter(after.next()) && !joined.take_joined({"ch", "mate"}))
      return false;
    *this = after;
    take_joined({"."});
    return true;
  }

  bool take_dash() { return take({"--", "-", "—", "–", "‐", "‑", "−"}) || take_word({"to"}); }
  bool take_cross() { return take({"x", "X", "×"}) || take_word({"takes"}); }

  PieceType take_name() {
    PieceType type = Knight;
    if (!take({"Kt", "KT"})) {
      const std::size_t at = at_ + gap();
      type = at < text_.size() ? piece_type_of(text_[at]) : None;
      if (type == None) return None;
      at_ = at + 1;
    }
    take_joined({"."});
    take_joined({"'s", "’s"});
    return type;
  }

  /// None without one.
  Bitboard take_rank() {
    // Typists and scanners take both of these letters for a one.
    if (take_word({"square", "sq"}) || take_joined({"I", "l"})) return rank_squares(0);
    const std::size_t at = at_ + gap();
    if (at == text_.size() || !is_rank_digit(text_[at])) return 0;
    at_ = at + 1;
    if (Cursor ordinal = *this;
        ordinal.take_joined({"th", "st", "nd", "rd", "d"}) && !is_small_letter(ordinal.next())) {
      *this = ordinal;
    }
    return rank_squares(text_[at] - '1');
  }

 private:
  bool take_from(std::size_t at, Spellings spellings) {
    const auto* const found = std::ranges::find_if(spellings, [&](std::string_view spelling) {
      return at < text_.size() && text_[at] == spelling[0] &&
             text_.substr(at).starts_with(spelling);
    });
    if (found != spellings.end()) at_ = at + found->size();
    return found != spellings.end();
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

/// "QB" or "B". Every square without a name, and none for names that make no file.
Bitboard take_files(Cursor& cursor, PieceType first) {
  if (first == None) return kAllSquares;
  const PieceType second = wing_named(first) == Wing::Either ? None : cursor.take_name();
  return second == None ? files_named(Wing::Either, first) : files_named(wing_named(first), second);
}

/// "(R2)", "(2)" or "/R2", which narrow down where a man stands.
void take_place(Cursor& cursor, Man& man, bool needs_rank) {
  Cursor after = cursor;
  const bool is_bracketed = after.take({"("});
  if (!is_bracketed && !after.take({"/"})) return;
  const Bitboard files = take_files(after, after.take_name());
  const Bitboard rank = after.take_rank();
  if ((rank == 0 && (needs_rank || files == kAllSquares)) || (is_bracketed && !after.take({")"})))
    return;
  man.squares &= files & (rank == 0 ? kAllSquares : rank);
  cursor = after;
}

/// "R", "QR", "RP" or "QRP", of just so many names.
std::optional<Man> take_man(Cursor& cursor, int count) {
  std::array<PieceType, 3> names{};
  for (int i = 0; i < count; ++i) {
    names[i] = cursor.take_name();
    if (names[i] == None) return std::nullopt;
  }
  const PieceType type = names[count - 1];
  if (count == 1) return Man{type};
  const Wing wing = wing_named(names[0]);
  if (type != Pawn) {
    const bool has_twin = wing_named(type) == Wing::Either;
    return count == 2 && wing != Wing::Either && has_twin ? std::optional(Man{type, wing})
                                                          : std::nullopt;
  }
  if (count == 3 && wing == Wing::Either) return std::nullopt;
  const Bitboard files = files_named(count == 3 ? wing : Wing::Either, names[count - 2]);
  return files == 0 ? std::nullopt : std::optional(Man{Pawn, Wing::Either, files});
}

/// The mover, and the dash or cross after it.
bool take_mover(Cursor& cursor, Descriptive& move) {
  for (int count = 1; count <= 3; ++count) {
    Cursor after = cursor;
    const std::optional<Man> man = take_man(after, count);
    if (!man) continue;
    move.mover = *man;
    take_place(after, move.mover, false);
    move.kind = after.take_cross() ? Kind::Capture : Kind::Normal;
    if (move.kind == Kind::Normal && !after.take_dash()) continue;
    take_place(after, move.mover, false);
    cursor = after;
    return true;
  }
  return false;
}

/// Whether a move can end here: what follows is another move, or no part of one.
bool can_end_at(Cursor cursor) {
  Descriptive next;
  if (Cursor after = cursor; cursor.gap() > 0 && take_mover(after, next)) return true;
  if (cursor.take({"O", "0", "Resigns", "Black"})) return true;
  return cursor.take_name() == None && !cursor.take_cross() && !cursor.take_dash();
}

/// In "B x Q R P x B", only the blanks can tell where the first move ends: at the widest gap that
/// leaves two moves, and of equal ones at the first.
bool take_victim(Cursor& cursor, Descriptive& move) {
  std::optional<Cursor> best;
  for (int count = 1; count <= 3; ++count) {
    Cursor after = cursor;
    std::optional<Man> man = take_man(after, count);
    if (!man || man->type == King) continue;
    take_place(after, *man, move.mover.type == Pawn);
    if (!can_end_at(after) || (best && after.gap() <= best->gap())) continue;
    best = after;
    move.target = *man;
  }
  cursor = best.value_or(cursor);
  return best.has_value();
}

bool take_destination(Cursor& cursor, Descriptive& move) {
  Bitboard files = 0;
  if (cursor.take_word({"her", "his"})) {
    const PieceType named = cursor.take_name();
    const Wing wing =
        move.mover.wing == Wing::Either ? wing_named(move.mover.type) : move.mover.wing;
    files =
        named == None ? files_named(move.mover.wing, move.mover.type) : files_named(wing, named);
  } else if (const PieceType first = cursor.take_name(); first != None) {
    files = take_files(cursor, first);
  }
  // Old books leave the first rank out.
  const Bitboard rank = cursor.take_rank();
  move.target.squares = files & (rank == 0 && move.mover.type != Pawn ? rank_squares(0) : rank);
  return move.target.squares != 0;
}

bool take_castling(Cursor& cursor, Descriptive& move) {
  const auto take_ring = [](Cursor& at) {
    Cursor after = at;
    if (!after.take_dash() || !after.take({"O", "0"})) return false;
    at = after;
    return true;
  };
  if (Cursor after = cursor; after.take({"O", "0"}) && take_ring(after)) {
    move.target.wing = take_ring(after) ? Wing::Queens : Wing::Kings;
    cursor = after;
    return true;
  }
  if (!cursor.take_word({"Castles", "castles"})) return false;
  Cursor after = cursor;
  const bool is_bracketed = after.take({"("});
  after.take_word({"on", "with"});
  const Wing wing = wing_named(after.take_name());
  bool is_one_word = after.gap() == 0;
  if (Cursor rook = after; rook.take_name() == Rook && can_end_at(rook)) after = rook;
  is_one_word = is_one_word && after.gap() > 0;
  // In "Castles K R - K 1" the names begin the next move, but not in "Castles KR P-B4".
  Descriptive next;
  if (Cursor mover = cursor; !is_one_word && after.gap() <= cursor.gap() && take_mover(mover, next))
    return true;
  after.take_word({"side", "-side"});
  if (wing != Wing::Either && (!is_bracketed || after.take({")"}))) {
    move.target.wing = wing;
    cursor = after;
  }
  return true;
}

bool take_promotion(Cursor& cursor, Descriptive& move) {
  Cursor after = cursor;
  const bool is_bracketed = after.take({"("});
  after.take_joined({","});
  const bool is_announced = after.take({"=", "/", "becoming a", "becomes a"});
  if (move.mover.type != Pawn || (!is_bracketed && !is_announced && after.gap() > 0)) return false;
  const PieceType type = after.take_name();
  if (!is_promotion_piece(type) || (is_bracketed && !after.take({")"}))) return false;
  move.promotion = type;
  cursor = after;
  return true;
}

/// "ch", "dis. ch.", "mate" or "e.p.", perhaps in parentheses.
bool take_remark(Cursor& cursor, Descriptive& move) {
  Cursor after = cursor;
  Descriptive marked = move;
  const bool is_bracketed = after.take({"("});
  while (after.take_word({"disc", "dis", "double", "dble", "dbl", "db"})) {
  }
  if (after.take_word({"checkmate", "mate", "Mate"}) || after.take_joined({"#"})) {
    marked.mark = CheckMark::Mate;
  } else if (after.take_word({"check", "ch"}) || after.take_joined({"++", "+"})) {
    marked.mark = std::max(move.mark, CheckMark::Check);
  } else if (after.take_word({"e.p", "e. p", "ep", "en passant", "in passing"})) {
    marked.is_en_passant = true;
  } else {
    return false;
  }
  // "+-" and "+=" are glyphs.
  if (Cursor glyph = after; glyph.take_joined({"-", "=", "/"})) return false;
  if (is_bracketed && !after.take({")"})) return false;
  cursor = after;
  move = marked;
  return true;
}

}  // namespace

std::optional<Descriptive> read_descriptive(std::string_view text) {
  Cursor cursor(text);
  Descriptive move;
  if (cursor.take({"----", "---", "--", "Z0"})) {
    move.kind = Kind::Null;
  } else if (take_castling(cursor, move)) {
    move.kind = Kind::Castling;
  } else if (!take_mover(cursor, move) ||
             !(move.kind == Kind::Capture ? take_victim : take_destination)(cursor, move)) {
    return std::nullopt;
  }
  constexpr int kMostAdditions = 4;
  for (int i = 0; i < kMostAdditions && (take_remark(cursor, move) || take_promotion(cursor, move));
       ++i) {
    cursor.take_joined({"."});
  }
  if (is_small_letter(cursor.next()) || is_digit(cursor.next())) return std::nullopt;
  move.length = cursor.offset();
  return move;
}

}  // namespace warpmate
