#include "select/board_search.hpp"

#include <algorithm>
#include <bit>

#include "game/position_line.hpp"
#include "notation/names.hpp"
#include "select/criteria.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

int men_on(const Position& position) { return std::popcount(position.occupied()); }

/// Where the men of two positions differ.
Bitboard differing_squares(const Position& one, const Position& other) {
  return (one.plane(0) ^ other.plane(0)) | (one.plane(1) ^ other.plane(1)) |
         (one.plane(2) ^ other.plane(2)) | (one.men(Color::Black) ^ other.men(Color::Black));
}

template <typename Test>
bool has_position(const PlayedLine& line, Test fits) {
  Position position = line.start;
  for (const Move move : line.moves) {
    if (fits(position)) return true;
    position = play(position, move);
  }
  return fits(position);
}

}  // namespace

bool Material::Side::read(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == ' ') continue;
    const PieceType type = piece_type_of(upper_case(text[at]));
    if (type == PieceType::None) return false;
    if (text.substr(at + 1).starts_with('*')) {
      may_have_more[index_of(type)] = true;
      most_men = Square::kCount;
      ++at;
    } else {
      ++least[index_of(type)];
      ++fewest_men;
      ++most_men;
    }
  }
  return least[index_of(PieceType::King)] == 1;
}

bool Material::Side::fits(const Position& position, Color color) const {
  for (int type = 1; type < kTypes; ++type) {
    const int count = std::popcount(position.men(color, static_cast<PieceType>(type)));
    if (count < least[type] || (count > least[type] && !may_have_more[type])) return false;
  }
  return true;
}

Material::Material(std::string_view text) {
  const std::size_t between = text.find_first_of("vV");
  if (between == std::string_view::npos || !sides_[0].read(text.substr(0, between)) ||
      !sides_[1].read(text.substr(between + 1))) {
    refuse_value("--material", text,
                 "each side's king and other men with a v between, such as KRPvKR or KBP*vKNP*");
  }
}

unsigned Material::ways_in(const Position& position) const {
  unsigned ways = 0;
  for (const Color color : {Color::White, Color::Black}) {
    if (sides_[0].fits(position, color) && sides_[1].fits(position, opponent(color)))
      ways |= 1U << index_of(color);
  }
  return ways;
}

bool Material::occurs_in(const PlayedLine& line) const {
  // Men only ever leave the board.
  if (men_on(line.end) > sides_[0].most_men + sides_[1].most_men) return false;
  Position position = line.start;
  unsigned ways = ways_in(position);
  for (const Move move : line.moves) {
    const unsigned before = ways;
    const bool changes = move.is_promotion() || (!move.is_null() && position.is_capture(move));
    position = play(position, move);
    if (changes) {
      if (men_on(position) < sides_[0].fewest_men + sides_[1].fewest_men) return false;
      ways = ways_in(position);
    }
    if ((ways & before) != 0) return true;
  }
  return false;
}

Pattern::Pattern(std::string_view text) {
  constexpr std::string_view kSeparators = " \t,";
  constexpr std::string_view kForm =
      "men on squares, with capitals for White's, such as 'Bh7 Ng5 kg8 pf7'";
  for (std::size_t at = text.find_first_not_of(kSeparators); at < text.size();) {
    const std::string_view word = text.substr(at, text.find_first_of(kSeparators, at) - at);
    at = text.find_first_not_of(kSeparators, at + word.size());
    const PieceType type = piece_type_of(upper_case(word[0]));
    const std::optional<Square> square = read_square(word.substr(1));
    if (type == PieceType::None || !square) refuse_value("--pattern", text, kForm);
    const Piece piece(word[0] == upper_case(word[0]) ? Color::White : Color::Black, type);
    if (contains(men_.occupied(), *square))
      refuse_value("--pattern", text, "at most one man on a square");
    men_.put(piece, *square);
  }
  if (men_.occupied() == 0) refuse_value("--pattern", text, kForm);
}

bool Pattern::occurs_in(const PlayedLine& line) const {
  // Most games need no second replay: some square of the pattern is never stood on.
  Bitboard stood_on = line.start.occupied();
  for (const Move move : line.moves) {
    stood_on |=
        move.is_castling() ? bit(move.castled_king()) | bit(move.castled_rook()) : bit(move.to());
  }
  return (men_.occupied() & ~stood_on) == 0 && has_position(line, [&](const Position& position) {
           return (differing_squares(position, men_) & men_.occupied()) == 0;
         });
}

Diagram::Diagram(std::string_view text) {
  const PositionLine line = read_position_line(text);
  if (!line.error.empty()) refuse_value("--position", text, "a position, but " + line.error);
  if (!line.warnings.empty())
    refuse_value("--position", text, "a position, but " + line.warnings.front());
  sought_ = line.fen.position;
}

bool Diagram::occurs_in(const PlayedLine& line) const {
  return men_on(line.end) <= men_on(sought_) && has_position(line, [&](const Position& position) {
           return differing_squares(position, sought_) == 0 &&
                  position.side_to_move() == sought_.side_to_move();
         });
}

}  // namespace warpmate
