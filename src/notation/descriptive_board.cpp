#include <fmt/core.h>

#include <algorithm>

#include "notation/descriptive.hpp"
#include "notation/names.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {
namespace {

using Kind = Descriptive::Kind;

constexpr Bitboard kKingsHalf = 0xF0F0F0F0F0F0F0F0;

// Writers name a man by the wing where it began, or now and then by where it stands. Some count a
// captured man's rank from its own side, and some leave out "e.p." or the promotion to a queen.
constexpr int kStrainOfStandingElsewhere = 1;
constexpr int kStrainOfOtherOrigin = 2;
constexpr int kStrainOfOmission = 2;
constexpr int kStrainOfOtherSidesRank = 2;
constexpr int kStrainOfCheckMark = 4;

Bitboard seen_by(Color mover, Bitboard squares) {
  return mover == Color::White ? squares : reverse_bytes(squares);
}

Square victim_of(Move move) {
  return move.is_en_passant() ? Square(move.to().file(), move.from().rank()) : move.to();
}

bool fits(const Descriptive& text, const Position& position, Move move) {
  if (move.is_castling() || text.kind == Kind::Castling) {
    return move.is_castling() && text.kind == Kind::Castling &&
           text.target.wing != (move.is_kingside() ? Wing::Queens : Wing::Kings);
  }
  if (position.is_capture(move) != (text.kind == Kind::Capture)) return false;
  if (text.is_en_passant && !move.is_en_passant()) return false;
  if (text.promotion != PieceType::None && text.promotion != move.promoted_to()) return false;
  const Bitboard squares = text.target.squares;
  if (text.kind == Kind::Normal)
    return contains(seen_by(position.side_to_move(), squares), move.to());
  return position.type_on(victim_of(move)) == text.target.type &&
         contains(squares | reverse_bytes(squares), victim_of(move));
}

int strain_of(const Descriptive& text, const Position& position, Move move) {
  int strain = 0;
  if (text.is_en_passant != move.is_en_passant()) strain += kStrainOfOmission;
  if (text.promotion != move.promoted_to()) {
    strain += kStrainOfOmission * (move.promoted_to() == PieceType::Queen ? 1 : 2);
  }
  if (!contains(seen_by(position.side_to_move(), text.target.squares), victim_of(move))) {
    strain += kStrainOfOtherSidesRank;
  }
  const bool says_check = text.mark != CheckMark::None;
  return strain + (says_check == is_in_check(position.after(move)) ? 0 : kStrainOfCheckMark);
}

/// "B" and "QB", or just "K".
std::vector<std::string> names_of_file(int file) {
  const std::string name(1, std::string_view("RNBQKBNR")[file]);
  if (file == 3 || file == 4) return {name};
  return {name, (file < 3 ? 'Q' : 'K') + name};
}

char rank_name(Square square, Color mover) { return rank_digit(square.rank() ^ back_rank(mover)); }

std::vector<std::string> names_of_man(const Position& position, Square square) {
  const PieceType type = position.type_on(square);
  const std::string letter(1, piece_letter(type));
  const std::string rank = {rank_name(square, position.side_to_move()), ')'};
  std::vector<std::string> names{letter};
  if (type != PieceType::Pawn) names.insert(names.end(), {'Q' + letter, 'K' + letter});
  names.push_back(letter + '(' + rank);
  for (const std::string& file : names_of_file(square.file())) {
    if (type == PieceType::Pawn) names.push_back(file + letter);
    names.push_back(fmt::format("{}({}{}", letter, file, rank));
  }
  return names;
}

/// Every way to write the move, the shortest first, and some that mean another.
std::vector<std::string> texts_for(const Position& position, Move move) {
  std::vector<std::string> targets;
  if (position.is_capture(move)) {
    for (const std::string& man : names_of_man(position, victim_of(move)))
      targets.push_back('x' + man);
  } else {
    for (const std::string& file : names_of_file(move.to().file())) {
      targets.push_back('-' + file + rank_name(move.to(), position.side_to_move()));
    }
  }
  std::vector<std::string> texts;
  for (const std::string& mover : names_of_man(position, move.from())) {
    for (const std::string& target : targets) texts.push_back(mover + target);
  }
  std::ranges::stable_sort(texts, {}, &std::string::size);
  return texts;
}

}  // namespace

DescriptiveBoard::DescriptiveBoard(const Position& position)
    : position_(position), kings_men_(position.occupied() & kKingsHalf) {}

DescriptiveBoard DescriptiveBoard::after(Move move) const {
  DescriptiveBoard next = *this;
  next.position_ = play(position_, move);
  if (move.is_null()) return next;
  const Square to = move.is_castling() ? move.castled_rook() : move.to();
  const bool is_kings = move.is_castling() ? move.is_kingside() : contains(kings_men_, move.from());
  next.kings_men_ =
      ((kings_men_ & ~bit(to)) | (is_kings ? bit(to) : 0)) & next.position_.occupied();
  return next;
}

int DescriptiveBoard::strain_of_wing(Wing wing, Square square, Bitboard rivals) const {
  if (wing == Wing::Either || !has_several(rivals)) return 0;
  bool is_outermost = true;
  for (Bitboard others = rivals & ~bit(square); others != 0;) {
    const int lead = square.file() - pop_square(others).file();
    is_outermost = is_outermost && (wing == Wing::Kings ? lead > 0 : lead < 0);
  }
  return (is_outermost ? 0 : kStrainOfStandingElsewhere) +
         (contains(kings_men_, square) == (wing == Wing::Kings) ? 0 : kStrainOfOtherOrigin);
}

std::vector<DescriptiveBoard::Reading> DescriptiveBoard::readings(const Descriptive& text) const {
  std::vector<Reading> found;
  if (text.kind == Kind::Null) {
    if (!is_in_check(position_)) found.push_back({Move{}, 0});
    return found;
  }
  const Bitboard named =
      text.kind == Kind::Castling
          ? position_.kings()
          : position_.men(text.mover.type) & seen_by(position_.side_to_move(), text.mover.squares);
  Bitboard movers = 0;
  Bitboard victims = 0;
  for (const Move move : MoveList(position_, named)) {
    if (!fits(text, position_, move)) continue;
    found.push_back({move, strain_of(text, position_, move)});
    movers |= bit(move.from());
    victims |= bit(move.to());
  }
  for (auto& [move, strain] : found) {
    strain += strain_of_wing(text.mover.wing, move.from(), movers);
    if (text.kind == Kind::Capture) strain += strain_of_wing(text.target.wing, move.to(), victims);
  }
  std::ranges::stable_sort(found, {}, &Reading::strain);
  return found;
}

std::string DescriptiveBoard::name_of(Move move) const {
  if (move.is_null()) return "--";
  std::string ending;
  if (move.is_promotion()) ending = {'(', piece_letter(move.promoted_to()), ')'};
  if (move.is_en_passant()) ending = " e.p.";
  const CheckMark mark = check_mark_of(position_.after(move));
  if (mark == CheckMark::Check) ending += move.is_en_passant() ? " ch" : "ch";
  if (mark == CheckMark::Mate) ending += " mate";
  if (move.is_castling()) return (move.is_kingside() ? "O-O" : "O-O-O") + ending;

  // The longest text gives both squares, so it fits nothing else.
  std::string name;
  for (const std::string& text : texts_for(position_, move)) {
    name = text + ending;
    const std::optional<Descriptive> read = read_descriptive(name);
    const std::vector<Reading> found = read ? readings(*read) : std::vector<Reading>();
    if (found.empty() || found[0].move != move || found[0].strain > 0) continue;
    const auto is_true = [&](Wing wing, Square square) {
      return wing == Wing::Either || contains(kings_men_, square) == (wing == Wing::Kings);
    };
    if (!is_true(read->mover.wing, move.from()) || !is_true(read->target.wing, move.to())) continue;
    if (found.size() == 1 || found[1].strain >= kStrainOfOmission + kStrainOfStandingElsewhere)
      break;
  }
  return name;
}

}  // namespace warpmate
