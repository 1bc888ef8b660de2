#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <vector>

#include "notation/descriptive.hpp"
#include "notation/names.hpp"
#include "notation/plain_legality.hpp"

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

/// Calls `visit` with each legal move of the `named` pieces that fits, in the generator's order.
/// Unless one may be castling, en passant or a promotion, only the text's squares are looked at,
/// which is several times quicker. A property test holds that to the generator.
template <typename Visit>
void for_each_fitting_move(const Descriptive& text, const Position& position, Bitboard named,
                           Visit visit) {
  const Color us = position.side_to_move();
  const bool is_pawn = text.mover.type == PieceType::Pawn;
  if (text.kind == Kind::Castling || text.is_en_passant || text.promotion != PieceType::None ||
      (is_pawn && (position.has_en_passant() || (advanced(named, us) & kBackRanks) != 0))) {
    for (const Move move : MoveList(position, named)) {
      if (fits(text, position, move)) visit(move);
    }
    return;
  }
  const Bitboard empty = ~position.occupied();
  const Bitboard squares = text.target.squares;
  const bool captures = text.kind == Kind::Capture;
  const Bitboard wanted =
      captures ? position.men(opponent(us), text.target.type) & (squares | reverse_bytes(squares))
               : seen_by(us, squares) & empty;
  if (is_pawn) {
    const Bitboard behind = advanced(wanted, opponent(us));
    named &= captures ? beside(behind) : behind | advanced(behind, opponent(us));
  }
  while (named != 0) {
    const Square from = pop_square(named);
    const Bitboard step = advanced(bit(from), us) & empty;
    Bitboard targets = is_pawn && !captures
                           ? step | (advanced(step, us) & rank_squares(3 + index_of(us)))
                           : attacks_of({us, text.mover.type}, from, ~empty);
    for (targets &= wanted; targets != 0;) {
      const Square to = pop_square(targets);
      if (keeps_king_safe(position, bit(from), to)) visit(Move(from, to));
    }
  }
}

/// A plain move need not be made to see that.
bool gives_check(const Position& position, Move move) {
  if (!move.is_plain()) return is_in_check(position.after(move));
  const Square king = position.king(opponent(position.side_to_move()));
  const Bitboard blockers = (position.occupied() ^ bit(move.from())) | bit(move.to());
  const Bitboard sources = position.attackers_of(king, blockers) & position.ours();
  return (sources & ~bit(move.from())) != 0 ||
         contains(attacks_of(position.piece_on(move.from()), move.to(), blockers), king);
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
  return strain + (says_check == gives_check(position, move) ? 0 : kStrainOfCheckMark);
}

using Names = std::vector<std::string>;

/// "B" and "QB", or just "K".
Names names_of_file(int file) {
  const std::string name(1, std::string_view("RNBQKBNR")[file]);
  if (file == 3 || file == 4) return {name};
  return {name, (file < 3 ? 'Q' : 'K') + name};
}

/// Of a piece on a square, or of the square itself for the type None. The shortest is the first.
Names list_names(PieceType type, Square square) {
  const char rank = rank_digit(square.rank());
  Names names;
  if (type == PieceType::None) {
    for (const std::string& file : names_of_file(square.file())) names.push_back(file + rank);
    return names;
  }
  const std::string letter(1, piece_letter(type));
  names.push_back(letter);
  if (type != PieceType::Pawn) names.insert(names.end(), {'Q' + letter, 'K' + letter});
  names.push_back(fmt::format("{}({})", letter, rank));
  for (const std::string& file : names_of_file(square.file())) {
    if (type == PieceType::Pawn) names.push_back(file + letter);
    names.push_back(fmt::format("{}({}{})", letter, file, rank));
  }
  return names;
}

/// The names of what stands on a square, as the side to move sees it.
const Names& names_on(const Position& position, Square square) {
  static const std::vector<Names> all = [] {
    std::vector<Names> names;
    for (int type = 0; type <= index_of(PieceType::Queen); ++type) {
      for (int index = 0; index < Square::kCount; ++index)
        names.push_back(list_names(static_cast<PieceType>(type), Square(index)));
    }
    return names;
  }();
  const Square seen(square.file(), square.rank() ^ back_rank(position.side_to_move()));
  return all[Square::kCount * index_of(position.type_on(square)) + seen.index()];
}

std::string marks_of(const Position& position, Move move) {
  std::string marks;
  if (move.is_promotion()) marks = {'(', piece_letter(move.promoted_to()), ')'};
  if (move.is_en_passant()) marks = " e.p.";
  const CheckMark mark = check_mark_of(position.after(move));
  if (mark == CheckMark::Check) marks += move.is_en_passant() ? " ch" : "ch";
  if (mark == CheckMark::Mate) marks += " mate";
  return marks;
}

}  // namespace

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

DescriptiveBoard::Readings DescriptiveBoard::readings(const Descriptive& text) const {
  Readings found;
  found.size = 0;
  if (text.kind == Kind::Null) {
    if (!is_in_check(position_)) found.room[found.size++] = {Move{}, 0};
    return found;
  }
  const Bitboard named = text.kind == Kind::Castling
                             ? position_.kings()
                             : position_.ours() & position_.men(text.mover.type) &
                                   seen_by(position_.side_to_move(), text.mover.squares);
  Bitboard movers = 0;
  Bitboard victims = 0;
  for_each_fitting_move(text, position_, named, [&](Move move) {
    found.room[found.size++] = {move, strain_of(text, position_, move)};
    movers |= bit(move.from());
    victims |= bit(move.to());
  });
  if (found.size < 2) return found;
  const std::span list(found.room.data(), found.size);
  for (auto& [move, strain] : list) {
    strain += strain_of_wing(text.mover.wing, move.from(), movers);
    if (text.kind == Kind::Capture) strain += strain_of_wing(text.target.wing, move.to(), victims);
  }
  std::ranges::stable_sort(list, {}, &Reading::strain);
  return found;
}

bool DescriptiveBoard::is_good_name(std::string_view name, Move move) const {
  const std::optional<Descriptive> text = recall_descriptive(name);
  const auto is_true = [&](Wing wing, Square square) {
    return wing == Wing::Either || contains(kings_men_, square) == (wing == Wing::Kings);
  };
  if (!text || !is_true(text->mover.wing, move.from()) || !is_true(text->target.wing, move.to()))
    return false;
  const Readings found = readings(*text);
  return found.has_clear_first(kStrainOfOmission + kStrainOfStandingElsewhere) &&
         found[0].move == move;
}

std::string DescriptiveBoard::name_of(Move move) const {
  if (move.is_null()) return "--";
  const std::string marks = marks_of(position_, move);
  if (move.is_castling()) return (move.is_kingside() ? "O-O" : "O-O-O") + marks;

  const Names& movers = names_on(position_, move.from());
  const Names& targets = names_on(position_, victim_of(move));
  const char sign = position_.is_capture(move) ? 'x' : '-';
  // The longest text gives both squares, so it fits nothing else.
  std::string name;
  for (std::size_t size = movers.front().size() + targets.front().size();
       size <= movers.back().size() + targets.back().size(); ++size) {
    for (const std::string& mover : movers) {
      for (const std::string& target : targets) {
        if (mover.size() + target.size() != size) continue;
        name.clear();
        (((name += mover) += sign) += target) += marks;
        if (is_good_name(name, move)) return name;
      }
    }
  }
  return name;
}

}  // namespace warpmate
