#include <fmt/format.h>

#include <algorithm>

#include "achievements.hpp"
#include "board.hpp"
#include "warpmate/notation/names.hpp"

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
    if (type_ == Pawn) add_pawn_move();
    // A man that is traded at once threatens nothing, and stands nowhere.
    if (line_.captures_on(1, to_)) return;
    add_capture();
    add_threats();
    add_pin();
    add_blockade();
    if (type_ == King) add_king_move();
    if (type_ != King && type_ != Pawn && !line_.captures(0)) add_piece_move();
  }

 private:
  void add(Motif motif, int weight, std::string words) {
    found_.push_back({motif, weight, std::move(words)});
  }

  /// It claims no gain: the line may give as much back elsewhere.
  void add_capture() {
    const Move last = line_.lead_up();
    const bool is_exchange = !last.is_null() && line_.origin().is_capture(last);
    if (!contains(before_.theirs(), to_) || is_exchange) return;
    found_.push_back({Motif::Threat, 15, "takes " + man_name(before_, to_), 2, true});
  }

  [[nodiscard]] Bitboard new_targets() const {
    if (!line_.checks(0)) return threatened_men(after_, them_) & ~threatened_men(before_, them_);
    Bitboard targets = 0;
    for (const Square man : Squares(attacks_from(after_, to_) & after_.ours())) {
      if (is_worth_attacking(after_, man, value_on(after_, to_))) targets |= bit(man);
    }
    return has_several(targets) ? targets : 0;
  }

  void add_threats() {
    std::vector<Square> men;
    for (const Square man : Squares(new_targets())) men.push_back(man);
    if (men.empty()) return;
    std::ranges::stable_sort(men, std::greater(), [&](Square at) { return value_on(after_, at); });
    const std::string first = man_name(after_, men[0]);
    const bool is_piece = after_.type_on(men[0]) != Pawn;
    if (men.size() > 1) {
      add(Motif::Threat, is_piece ? 18 : 12,
          fmt::format("attacks both {} and {}", first, man_name(after_, men[1])));
    } else if (is_piece && line_.size() > 1 && line_[1].from() == men[0] && !line_.captures(1)) {
      add(Motif::Threat, 12, fmt::format("gains time by attacking {}", first));
    } else {
      add(Motif::Threat, is_piece || is_ending(after_) ? 11 : 8, "attacks " + first);
    }
  }

  void add_pin() {
    for (const Square man : Squares(attacks_from(after_, to_) & pieces_of(after_, them_))) {
      const std::optional<Pin> pin = pin_of(after_, man);
      if (!pin || pin->pinner != to_ || pin_of(before_, man)) continue;
      add(Motif::Threat, 13,
          fmt::format("pins {} to the {}", man_name(after_, man),
                      piece_name(after_.type_on(pin->shielded))));
    }
  }

  void add_blockade() {
    for (const Square pawn : Squares(passed_pawns(after_, them_))) {
      const Bitboard path = ahead_of(bit(pawn), them_);
      const auto guards = [&](const Position& position, Square man) {
        return ((attacks_from(position, man) | bit(man)) & path) != 0;
      };
      if (rank_from(them_, pawn) >= 4 && guards(after_, to_) && !guards(before_, from_))
        return add(Motif::PassedPawn, 14,
                   fmt::format("holds back the passed {}-pawn", file_letter(pawn.file())));
    }
  }

  void add_pawn_move() {
    if (is_ending(before_)) return;
    const Bitboard met = attacks_from(after_, to_) & after_.men(them_, Pawn);
    if (line_.captures(0)) {
      if (contains(kCentreFiles, from_) && before_.type_on(to_) == Pawn &&
          line_.captures_on(1, to_))
        add(Motif::Centre, 7, "opens the centre");
    } else if ((met & kCentreFiles) != 0) {
      add(Motif::Centre, 10,
          "strikes at the centre pawn on " + square_name(first_square(met & kCentreFiles)));
    } else if (contains(kCentreFiles, to_) && rank_from(us_, to_) >= 3) {
      add(Motif::Centre, 10, "gains space in the centre");
    } else if (met != 0) {
      add(Motif::PawnStructure, 7, "challenges " + man_name(after_, first_square(met)));
    }
  }

  void add_king_move() {
    if (!is_ending(after_) || line_.captures(0)) return;
    const Square other = after_.king(them_);
    const bool has_only_pawns = (pieces_of(after_, us_) | pieces_of(after_, them_)) == 0;
    const bool faces = distance(to_, other) == 2 && contains(straights_through(to_), other);
    const Bitboard prey = after_.men(them_, Pawn) & ~pawn_attacks(after_.men(them_, Pawn), them_);
    const Bitboard centre = kCentreFiles & (rank_squares(3) | rank_squares(4));
    if (has_only_pawns && faces) {
      add(Motif::Activity, 35, "takes the opposition");
    } else if (distance(to_, prey) < distance(from_, prey) && distance(to_, prey) <= 3) {
      add(Motif::Activity, has_only_pawns ? 30 : 14, "brings the king closer to the enemy pawns");
    } else if (distance(to_, centre) < distance(from_, centre)) {
      add(Motif::Activity, has_only_pawns ? 25 : 12, "brings the king towards the centre");
    }
  }

  /// The squares that it reaches, less those that pawns guard.
  [[nodiscard]] int scope(const Position& position, Square piece) const {
    return count_bits(attacks_from(position, piece) & ~position.men(us_) &
                      ~pawn_attacks(position.men(them_, Pawn), them_));
  }

  void add_piece_move() {
    const int rank = rank_from(us_, to_);
    const Bitboard file = file_squares(to_.file());
    const bool is_outpost = rank >= 3 && rank <= 5 &&
                            contains(pawn_attacks(after_.men(us_, Pawn), us_), to_) &&
                            (ahead_of(beside(bit(to_)), us_) & after_.men(them_, Pawn)) == 0;
    const std::string_view name = piece_name(type_);
    if (type_ == Rook && rank == 6 && rank_from(us_, from_) != 6) {
      add(Motif::Activity, 14, "puts the rook on the seventh rank");
    } else if (type_ == Rook && from_.file() != to_.file() && (file & after_.pawns()) == 0) {
      add(Motif::Activity, 9, fmt::format("takes the open {}-file", file_letter(to_.file())));
    } else if (type_ == Knight && is_outpost) {
      add(Motif::Activity, 11, "puts the knight on an outpost");
    } else if (line_.checks(0)) {
      return;
    } else if (material_value(type_) == 3 && rank_from(us_, from_) == 0 && !is_ending(after_)) {
      add(Motif::Activity, 7, fmt::format("develops the {}", name));
    } else if (rank >= 4 && rank_from(us_, from_) < 4) {
      add(Motif::Activity, 8, fmt::format("brings the {} into the enemy's half", name));
    } else if (scope(after_, to_) >= scope(before_, from_) + 3) {
      add(Motif::Activity, 7, fmt::format("gives the {} more scope", name));
    }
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
