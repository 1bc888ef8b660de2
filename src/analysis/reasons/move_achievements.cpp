#include <algorithm>

#include "achievements.hpp"

namespace warpmate {
namespace {

using enum PieceType;

constexpr Bitboard kCentreFiles = file_squares(3) | file_squares(4);

int distance(Square a, Square b) {
  return std::max(magnitude(a.file() - b.file()), magnitude(a.rank() - b.rank()));
}

/// To the nearest of them, in king's steps.
int distance(Square from, Bitboard squares) {
  int least = 8;
  for (const Square square : Squares(squares)) least = std::min(least, distance(from, square));
  return least;
}

class FirstMove {
 public:
  FirstMove(const Variation& line, Achievements& found)
      : line_(line),
        found_(found),
        before_(line.at(0)),
        after_(line.at(1)),
        us_(line.player()),
        them_(opponent(us_)),
        from_(line[0].from()),
        to_(line[0].to()),
        type_(before_.type_on(from_)) {}

  void add_all() {
    const bool is_quiet = !line_.captures(0);
    if (type_ == Pawn && is_quiet) add_pawn_move();
    // A man that is traded at once threatens nothing, and stands nowhere.
    if (line_.captures_on(1, to_)) return;
    add_threats();
    // A capture has a point of its own.
    if (!is_quiet) return;
    add_pin();
    add_blockade();
    if (type_ == King) add_king_move();
    if (type_ == Rook || type_ == Knight) add_piece_move();
  }

 private:
  void add(Idea idea, Square man, Square other) {
    found_.push_back({idea, man_on(after_, man), man_on(after_, other)});
  }
  void add(Idea idea, Square man) { add(idea, man, man); }

  [[nodiscard]] Bitboard new_targets() const {
    if (!line_.checks(0)) return threatened_men(after_, them_) & ~threatened_men(before_, them_);
    Bitboard targets = 0;
    for (const Square man : Squares(attacks_from(after_, to_) & after_.ours())) {
      if (is_worth_attacking(after_, man, value_on(after_, to_))) targets |= bit(man);
    }
    return has_several(targets) ? targets : 0;
  }

  /// Two threats must win one of the men, and a single one must drive back a piece that has just
  /// moved, or be a pawn's.
  void add_threats() {
    std::vector<Square> men;
    for (const Square man : Squares(new_targets())) men.push_back(man);
    if (men.empty()) return;
    std::ranges::stable_sort(men, std::greater(), [&](Square at) { return value_on(after_, at); });
    if (men.size() > 1 && (line_.captures_on(2, men[0]) || line_.captures_on(2, men[1])))
      return add(Idea::TwoTargets, men[0], men[1]);
    const bool has_just_moved = !line_.lead_up().is_null() && line_.lead_up().to() == men[0];
    const bool retreats = line_.size() > 1 && line_[1].from() == men[0] && !line_.captures(1) &&
                          rank_from(them_, line_[1].to()) <= rank_from(them_, men[0]);
    if (retreats && contains(pieces_of(after_, them_), men[0]) && !line_.captures(0) &&
        (has_just_moved || type_ == Pawn))
      add(Idea::Tempo, men[0]);
  }

  /// The pin must not be broken at once.
  void add_pin() {
    for (const Square man : Squares(attacks_from(after_, to_) & pieces_of(after_, them_))) {
      const std::optional<Pin> pin = pin_of(after_, man);
      if (!pin || pin->pinner != to_ || pin_of(before_, man)) continue;
      if (contains(line_.at(2).men(them_), man) && pin_of(line_.at(2), man))
        add(Idea::Pin, man, pin->shielded);
    }
  }

  void add_blockade() {
    for (const Square pawn : Squares(passed_pawns(after_, them_))) {
      const Bitboard path = ahead_of(bit(pawn), them_);
      const auto guards = [&](const Position& position, Square man) {
        return ((attacks_from(position, man) | bit(man)) & path) != 0;
      };
      if (rank_from(them_, pawn) >= 4 && is_ending(after_) && !line_.checks(0) &&
          guards(after_, to_) && !guards(before_, from_))
        return add(Idea::Blockade, pawn);
    }
  }

  void add_pawn_move() {
    if (is_ending(before_)) return;
    const Bitboard met = attacks_from(after_, to_) & after_.men(them_, Pawn) & kCentreFiles;
    if (met != 0) return add(Idea::CentreBreak, first_square(met));
    if (contains(kCentreFiles, to_) && rank_from(us_, to_) >= 3 && !line_.captures(1))
      add(Idea::CentreSpace, to_);
  }

  void add_king_move() {
    if (!is_ending(after_) || is_in_check(before_)) return;
    const Square other = after_.king(them_);
    const bool has_only_pawns = (after_.pawns() | after_.kings()) == after_.occupied();
    const bool faces = distance(to_, other) == 2 && contains(straights_through(to_), other);
    if (has_only_pawns && faces && line_[1].from() == other) return add(Idea::Opposition, to_);
    // It must go on its way.
    const Square later = line_.at(5).king(us_);
    const Bitboard prey = after_.men(them_, Pawn);
    if (rank_from(us_, to_) > rank_from(us_, from_) &&
        rank_from(us_, later) > rank_from(us_, to_) &&
        distance(later, prey) < distance(from_, prey))
      add(Idea::ActiveKing, to_);
  }

  void add_piece_move() {
    const int rank = rank_from(us_, to_);
    if (type_ == Knight) {
      const bool is_outpost = rank >= 3 && rank <= 5 && contains(beside(kCentreFiles), to_) &&
                              contains(pawn_attacks(after_.men(us_, Pawn), us_), to_) &&
                              (ahead_of(beside(bit(to_)), us_) & after_.men(them_, Pawn)) == 0;
      if (is_outpost && line_[2].from() != to_) add(Idea::Outpost, to_);
      return;
    }
    const Bitboard file = file_squares(to_.file());
    const Bitboard on_seventh = after_.men(them_, Pawn) & rank_squares(to_.rank());
    if (rank == 6 && rank_from(us_, from_) != 6 && on_seventh != 0) add(Idea::SeventhRank, to_);
    if (!contains(file, from_) && (attacks_from(after_, to_) & file & after_.men(us_, Rook)) != 0)
      add(Idea::DoubledRooks, to_);
  }

  const Variation& line_;
  Achievements& found_;
  const Position& before_;
  const Position& after_;
  Color us_, them_;
  Square from_, to_;
  PieceType type_;
};

}  // namespace

void add_move_achievements(const Variation& line, Achievements& found) {
  FirstMove(line, found).add_all();
}

}  // namespace warpmate
