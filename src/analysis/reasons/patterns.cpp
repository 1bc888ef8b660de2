#include "patterns.hpp"

#include <algorithm>
#include <array>

namespace warpmate {
namespace {

using enum PieceType;
using enum TacticKind;
using Found = std::optional<Tactic>;

bool can_escape(const Position& position, Square man) {
  return std::ranges::any_of(MoveList(position, bit(man)),
                             [&](Move move) { return exchange_gain(position, move) >= 0; });
}

/// One of the player's moves in a line that wins material. A pattern on the board is a motif only
/// if the line goes on to win a man by it.
class Step {
 public:
  Step(const Variation& line, const MaterialGain& gain, int ply)
      : line_(line),
        gain_(gain),
        ply_(ply),
        move_(line[ply]),
        reply_(line[ply + 1]),
        before_(line.at(ply)),
        after_(line.at(ply + 1)) {}

  /// The move opens a line for another piece, and there are two things to answer at once.
  [[nodiscard]] Found discovery() const {
    for (const Square slider : Squares(sliders_of(after_, line_.player()) & ~bit(move_.to()))) {
      const Bitboard targets =
          attacks_from(after_, slider) & ~attacks_from(before_, slider) & after_.ours();
      if (targets == 0) continue;
      const Square target = first_square(targets);
      if (after_.type_on(target) == King) {
        return has_several(king_safety(after_).checkers)
                   ? found(DoubleCheck, Motif::DoubleAttack)
                   : found(DiscoveredCheck, Motif::DiscoveredAttack);
      }
      const bool takes_target = line_[ply_ + 2] == Move(slider, target) && falls(target);
      const bool profits_meanwhile = after_.type_on(target) != Pawn && !is_taken() &&
                                     is_worth_attacking(after_, target, value_on(after_, slider)) &&
                                     reply_.from() == target &&
                                     (takes_much(ply_) || takes_much_with_it());
      if (takes_target) return found(DiscoveredAttack, for_piece(Motif::DiscoveredAttack, target));
      if (profits_meanwhile) return found(DoubleAttack, Motif::DoubleAttack);
    }
    return std::nullopt;
  }

  /// The attacked man steps aside, and a lesser one behind it is taken.
  [[nodiscard]] Found skewer() const {
    const Move capture = line_[ply_ + 2];
    if (!takes_much_with_it() || capture.to() == reply_.to() ||
        !contains(between(capture.from(), capture.to()), reply_.from()) ||
        value_on(after_, reply_.from()) <= value_on(after_, capture.to()))
      return std::nullopt;
    return found(Skewer, for_piece(Motif::Skewer, capture.to()));
  }

  /// The man that moved attacks two that cannot both be saved.
  [[nodiscard]] Found fork() const {
    const Bitboard targets = targets_of_mover() & ~after_.pawns();
    const bool is_paid_for = is_taken() && takes_much(ply_ + 2) &&
                             line_[ply_ + 2].to() == move_.to() &&
                             value_on(after_, reply_.from()) > value_on(after_, move_.to());
    if (!has_several(targets) || !(is_taken() ? is_paid_for : any_falls(targets)))
      return std::nullopt;
    return found(Fork, after_.type_on(move_.to()) == King ? Motif::DoubleAttack : Motif::Fork);
  }

  /// Like a fork, but one of the two threats is to a pawn, or is mate.
  [[nodiscard]] Found double_attack() const {
    const Bitboard targets = targets_of_mover();
    if (is_taken() || !any_falls(targets)) return std::nullopt;
    if (fork()) return std::nullopt;
    if (has_several(targets)) return found(DoubleAttack, Motif::DoubleAttack);
    if (mate_threat(after_).is_null()) return std::nullopt;
    return found(AttackAndMateThreat, Motif::DoubleAttack);
  }

  /// The move pins a man or attacks a pinned one, which then cannot get away.
  [[nodiscard]] Found pin_of_victim() const {
    for (const Square man : Squares(attacks_from(after_, move_.to()) & after_.ours())) {
      const std::optional<Pin> pin = pin_of(after_, man);
      if (!pin || after_.type_on(man) == King) continue;
      const bool takes_pinner = reply_ == Move(man, pin->pinner) &&
                                line_.captures_on(ply_ + 2, pin->pinner) &&
                                value_on(after_, man) > value_on(after_, pin->pinner);
      const bool gives_way = reply_.from() == man && takes_much(ply_ + 2) &&
                             line_[ply_ + 2] == Move(pin->pinner, pin->shielded);
      const bool stays = !is_taken() && falls(man, kLongestSiege);
      if (!takes_pinner && !gives_way && !stays) continue;
      const bool is_new = pin->pinner == move_.to();
      const bool is_motif = after_.type_on(man) != Pawn && (is_new || ply_ == 0);
      return found(is_new ? NewPin : PinnedMan, is_motif ? kind_of(*pin) : Motif::Material,
                   man_on(after_, man));
    }
    return std::nullopt;
  }

  /// The move is possible only because the man that should take back is pinned.
  [[nodiscard]] Found pin_of_defender() const {
    const Square square = move_.to();
    for (const Square man : Squares(attackers(after_, square, after_.side_to_move()))) {
      const std::optional<Pin> pin = pin_of(after_, man);
      if (!pin || after_.type_on(man) == King || contains(line_through(man, pin->pinner), square) ||
          !is_worth_attacking(after_, square, value_on(after_, man)))
        continue;
      const bool is_punished =
          reply_.from() == man && line_[ply_ + 2] == Move(pin->pinner, pin->shielded);
      if (!is_taken() || is_punished) return found(PinnedMan, kind_of(*pin), man_on(after_, man));
    }
    return std::nullopt;
  }

  /// An attacked piece has no safe square.
  [[nodiscard]] Found trap() const {
    // A capture has a point of its own.
    if (line_.captures(ply_)) return std::nullopt;
    const Color owner = after_.side_to_move();
    for (const Square man : Squares(threatened_men(after_, owner) & pieces_of(after_, owner))) {
      const std::optional<int> capture = line_.capture_of(ply_ + 1, man);
      // A queen may be saved at the cost of something else.
      const bool costs =
          (capture && *capture < gain_.plies) ||
          (ply_ == 0 && after_.type_on(man) == Queen && gain_.is_large() && !is_taken());
      if (!costs || !is_much(value_on(after_, man)) || contains(king_safety(after_).pinned, man))
        continue;
      const bool was_trapped = !is_in_check(before_) && threat_to(before_, man) > 0 &&
                               !can_escape(before_.after_null_move(), man);
      if (!was_trapped && !can_escape(after_, man))
        return found(Trap, Motif::TrappedPiece, man_on(after_, man));
    }
    return std::nullopt;
  }

  /// The next move takes a man whose defender this one takes, lures or drives away.
  [[nodiscard]] Found undermining() const {
    const Square victim = line_[ply_ + 2].to();
    if (!takes_much(ply_ + 2) || victim == move_.to() || victim == reply_.to() ||
        !contains(before_.theirs(), victim))
      return std::nullopt;
    // A cheap man that attacked it already would have taken it in any case.
    const Square taker = line_[ply_ + 2].from();
    if (contains(attackers(before_, victim, line_.player()) & ~before_.kings(), taker) &&
        is_much(value_on(before_, victim) - value_on(before_, taker)))
      return std::nullopt;
    const Color owner = after_.side_to_move();
    const Bitboard gone =
        attackers(before_, victim, owner) & ~attackers(line_.at(ply_ + 2), victim, owner);
    const auto removal = [&](TacticKind pattern) {
      return found(pattern, Motif::RemovedDefender, man_on(before_, victim));
    };
    if (contains(gone, move_.to())) return removal(TakenDefender);
    if (!contains(gone, reply_.from()) ||
        contains(attacks_from(line_.at(ply_ + 2), reply_.to()), victim))
      return std::nullopt;
    if (is_taken() && line_.captures(ply_))
      return found(Overload, Motif::OverloadedDefender, man_on(before_, reply_.from()));
    if (is_taken()) return removal(DeflectedDefender);
    return contains(attacks_from(after_, move_.to()), reply_.from()) ? removal(ChasedDefender)
                                                                     : std::nullopt;
  }

  /// Material is given up to stop a mate.
  [[nodiscard]] Found threat_of_mate() const {
    const Move mate = ply_ + 2 < gain_.plies ? mate_threat(after_) : Move{};
    return mate.is_null() ? std::nullopt : found(MateThreat, Motif::KingAttack);
  }

 private:
  /// Plies from a pin to the capture; more attackers may have to come first.
  static constexpr int kLongestSiege = 6;

  [[nodiscard]] Found found(TacticKind pattern, Motif motif, Man man = {}) const {
    return Tactic{motif, ply_, pattern, man};
  }

  /// A man that is pinned to another piece may still move, so that is told but is not the motif.
  [[nodiscard]] Motif kind_of(Pin pin) const {
    return after_.type_on(pin.shielded) == King ? Motif::Pin : Motif::Material;
  }

  [[nodiscard]] Motif for_piece(Motif motif, Square victim) const {
    return after_.type_on(victim) == Pawn ? Motif::DoubleAttack : motif;
  }

  [[nodiscard]] bool is_taken() const { return line_.captures_on(ply_ + 1, move_.to()); }
  [[nodiscard]] bool is_much(int value) const { return 2 * value >= gain_.pawns; }
  [[nodiscard]] bool is_mere_trade(int ply) const {
    return line_.captures_on(ply + 1, line_[ply].to()) &&
           exchange_gain(line_.at(ply), line_[ply]) <= 0;
  }
  [[nodiscard]] bool takes_much(int ply) const {
    return ply < gain_.plies && line_.captures(ply) &&
           is_much(value_on(line_.at(ply), line_[ply].to())) && !is_mere_trade(ply);
  }
  [[nodiscard]] bool takes_much_with_it() const {
    return takes_much(ply_ + 2) && line_[ply_ + 2].from() == move_.to();
  }

  /// That man is soon taken where it stands, or sells itself for what it can get.
  [[nodiscard]] bool falls(Square man, int within = 4) const {
    const std::optional<int> ply = line_.capture_of(ply_ + 1, man);
    within += line_.checks(ply_ + 2) ? 2 : 0;
    return ply && *ply <= ply_ + within && takes_much(*ply) &&
           (line_[*ply].to() == man || line_.captures_on(*ply - 1, line_[*ply].to()));
  }
  [[nodiscard]] bool any_falls(Bitboard men) const {
    for (men &= ~after_.kings(); men != 0;) {
      if (falls(pop_square(men))) return true;
    }
    return false;
  }

  [[nodiscard]] Bitboard targets_of_mover() const {
    Bitboard targets = 0;
    for (const Square man : Squares(attacks_from(after_, move_.to()) & after_.ours())) {
      if (is_worth_attacking(after_, man, value_on(after_, move_.to()))) targets |= bit(man);
    }
    return targets;
  }

  const Variation& line_;
  const MaterialGain& gain_;
  int ply_;
  Move move_, reply_;
  const Position& before_;
  const Position& after_;
};

using Finder = Found (Step::*)() const;

void add_patterns(std::span<const Finder> finders, const Variation& line, const MaterialGain& gain,
                  std::vector<Tactic>& all) {
  for (int ply = 0; ply < lesser(gain.plies, line.size()); ply += 2) {
    if (line[ply].is_castling()) continue;
    const Step step(line, gain, ply);
    for (const Finder finder : finders) {
      if (const Found tactic = (step.*finder)()) all.push_back(*tactic);
    }
  }
}

}  // namespace

std::vector<Tactic> patterns_in(const Variation& line, const MaterialGain& gain) {
  constexpr std::array kBlows{&Step::discovery, &Step::skewer, &Step::pin_of_defender, &Step::fork,
                              &Step::pin_of_victim};
  constexpr std::array kOthers{&Step::trap, &Step::undermining, &Step::double_attack,
                               &Step::threat_of_mate};
  std::vector<Tactic> all;
  add_patterns(kBlows, line, gain, all);
  add_patterns(kOthers, line, gain, all);
  return all;
}

}  // namespace warpmate
