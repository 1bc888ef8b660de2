#include "tactics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "board.hpp"
#include "warpmate/notation/names.hpp"

namespace warpmate {
namespace {

using enum PieceType;
using Found = std::optional<Tactic>;

/// In plies before the promoting move.
constexpr int kLongestPromotion = 4;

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
        const bool is_double = has_several(king_safety(after_).checkers);
        return named(Motif::DiscoveredAttack, is_double ? "double check" : "discovered check");
      }
      const bool takes_target = line_[ply_ + 2] == Move(slider, target) && falls(target);
      const bool profits_meanwhile = after_.type_on(target) != Pawn && !is_taken() &&
                                     is_worth_attacking(after_, target, value_on(after_, slider)) &&
                                     reply_.from() == target &&
                                     (takes_much(ply_) || takes_much_with_it());
      if (takes_target)
        return named(for_piece(Motif::DiscoveredAttack, target), "discovered attack");
      if (profits_meanwhile) return named(Motif::DoubleAttack, "double attack");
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
    return named(for_piece(Motif::Skewer, capture.to()), "skewer");
  }

  /// The man that moved attacks two that cannot both be saved.
  [[nodiscard]] Found fork() const {
    const Bitboard targets = targets_of_mover() & ~after_.pawns();
    const bool is_paid_for = is_taken() && takes_much(ply_ + 2) &&
                             line_[ply_ + 2].to() == move_.to() &&
                             value_on(after_, reply_.from()) > value_on(after_, move_.to());
    if (!has_several(targets) || !(is_taken() ? is_paid_for : any_falls(targets)))
      return std::nullopt;
    return named(after_.type_on(move_.to()) == King ? Motif::DoubleAttack : Motif::Fork, "fork");
  }

  /// Like a fork, but one of the two threats is to a pawn, or is mate.
  [[nodiscard]] Found double_attack() const {
    const Bitboard targets = targets_of_mover();
    if (is_taken() || !any_falls(targets)) return std::nullopt;
    if (has_several(targets)) return named(Motif::DoubleAttack, "double attack");
    if (mate_threat(after_).is_null()) return std::nullopt;
    return described(Motif::DoubleAttack, ", which also threatens mate");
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
      if (pin->pinner == move_.to()) return described(kind_of(*pin), " and the pin");
      return described(kind_of(*pin), fmt::format(", as {} is pinned", man_name(after_, man)));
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
      if (!is_taken() || is_punished)
        return described(kind_of(*pin), fmt::format(", as {} is pinned", man_name(after_, man)));
    }
    return std::nullopt;
  }

  /// An attacked piece has no safe square.
  [[nodiscard]] Found trap() const {
    const Color owner = after_.side_to_move();
    for (const Square man : Squares(threatened_men(after_, owner) & pieces_of(after_, owner))) {
      const std::optional<int> capture = line_.capture_of(ply_ + 1, man);
      if (!capture || *capture >= gain_.plies || !is_much(value_on(after_, man)) ||
          contains(king_safety(after_).pinned, man))
        continue;
      const auto is_safe = [&](Move move) { return exchange_gain(after_, move) >= 0; };
      if (std::ranges::none_of(MoveList(after_, bit(man)), is_safe))
        return described(Motif::TrappedPiece, ", which traps " + man_name(after_, man));
    }
    return std::nullopt;
  }

  /// The next move takes a man whose defender this one takes, lures or drives away.
  [[nodiscard]] Found undermining() const {
    const Square victim = line_[ply_ + 2].to();
    if (!takes_much(ply_ + 2) || victim == move_.to() || victim == reply_.to() ||
        !contains(before_.theirs(), victim))
      return std::nullopt;
    const Color owner = after_.side_to_move();
    const Bitboard gone =
        attackers(before_, victim, owner) & ~attackers(line_.at(ply_ + 2), victim, owner);
    const auto removal = [&](std::string_view verb) {
      return described(Motif::RemovedDefender, fmt::format(", which {} the defender of {}", verb,
                                                           man_name(before_, victim)));
    };
    if (contains(gone, move_.to())) return removal("removes");
    if (!contains(gone, reply_.from()) ||
        contains(attacks_from(line_.at(ply_ + 2), reply_.to()), victim))
      return std::nullopt;
    if (is_taken() && line_.captures(ply_)) {
      return described(
          Motif::OverloadedDefender,
          fmt::format(", as {} cannot guard both {} and {}", man_name(before_, reply_.from()),
                      square_name(move_.to()), square_name(victim)));
    }
    if (is_taken()) return removal("deflects");
    return contains(attacks_from(after_, move_.to()), reply_.from()) ? removal("drives away")
                                                                     : std::nullopt;
  }

  /// Material is given up to stop a mate.
  [[nodiscard]] Found threat_of_mate() const {
    const Move mate = ply_ + 2 < gain_.plies ? mate_threat(after_) : Move{};
    if (mate.is_null()) return std::nullopt;
    if (contains(king_safety(after_).pinned, mate.to()))
      return described(Motif::Pin, fmt::format(", which threatens mate, as {} is pinned",
                                               man_name(after_, mate.to())));
    return described(Motif::KingAttack, ", which threatens mate");
  }

 private:
  /// Plies from a pin to the capture; more attackers may have to come first.
  static constexpr int kLongestSiege = 6;

  [[nodiscard]] Found named(Motif motif, std::string_view noun) const {
    return Tactic{motif, ply_, noun};
  }
  [[nodiscard]] Found described(Motif motif, std::string clause) const {
    return Tactic{motif, ply_, {}, std::move(clause)};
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

template <std::size_t kCount>
Found first_of(const std::array<Found (Step::*)() const, kCount>& motifs, const Variation& line,
               const MaterialGain& gain) {
  for (int ply = 0; ply < gain.plies; ply += 2) {
    if (line[ply].is_castling()) continue;
    const Step step(line, gain, ply);
    for (const auto motif : motifs) {
      if (Found found = (step.*motif)()) return found;
    }
  }
  return std::nullopt;
}

/// A piece is often shut in by one quiet move, and attacked by the next.
bool is_shut_in_at_once(const Tactic& tactic) {
  return tactic.motif == Motif::TrappedPiece && tactic.ply <= 2;
}

/// A pattern gives its name to a combination only if it is forced: after a quiet move the opponent
/// might have chosen another loss, and after a first gain the rest is mopping up.
Tactic unless_avoidable(Tactic tactic, const Variation& line) {
  if (is_shut_in_at_once(tactic)) return tactic;
  for (int ply = 0; ply < tactic.ply; ply += 2) {
    if (!line.is_forcing(ply) || (ply + 2 == tactic.ply && gain_after(line, tactic.ply).pawns >= 2))
      tactic.motif = Motif::Material;
  }
  return tactic;
}

Found promotion(const Variation& line, const MaterialGain& gain) {
  for (int ply = 0; ply < gain.plies; ply += 2) {
    if (!line[ply].is_promotion()) continue;
    // A pawn that needs a long run with quiet moves between is a passed pawn, and no combination.
    bool is_direct = ply == 0 || gain_after(line, ply).pawns < 2;
    for (int earlier = 0; earlier < ply; earlier += 2) {
      is_direct = is_direct && (line.is_forcing(earlier) ||
                                line.at(earlier).type_on(line[earlier].from()) == Pawn);
    }
    return Tactic{is_direct && ply <= kLongestPromotion ? Motif::Promotion : Motif::PassedPawn,
                  ply};
  }
  return std::nullopt;
}

}  // namespace

std::string Tactic::key_move(const Variation& line) const {
  return noun.empty() ? line.san(ply) : fmt::format("the {} {}", noun, line.san(ply));
}

std::string Tactic::means(const Variation& line) const {
  const std::string key = key_move(line);
  return ply == 0 ? key + clause : fmt::format("{}, followed by {}{}", line.san(0), key, clause);
}

Tactic find_tactic(const Variation& line, const MaterialGain& gain) {
  if (takes_hanging_piece(line) && 2 * value_on(line.at(0), line[0].to()) >= gain.pawns)
    return {Motif::HangingPiece};
  const Found promotes = promotion(line, gain);
  if (promotes && promotes->motif == Motif::Promotion) return *promotes;
  // A blow that wins the man comes before a move that only prepares it.
  constexpr std::array kBlows{&Step::discovery, &Step::skewer, &Step::pin_of_defender, &Step::fork,
                              &Step::pin_of_victim};
  constexpr std::array kOthers{&Step::trap, &Step::undermining, &Step::double_attack,
                               &Step::threat_of_mate};
  if (const Found found = first_of(kBlows, line, gain)) return unless_avoidable(*found, line);
  if (const Found found = first_of(kOthers, line, gain)) return unless_avoidable(*found, line);
  if (promotes) return *promotes;
  // The last capture, where the first move does not show the point.
  int ply = (gain.plies - 1) / 2 * 2;
  while (ply > 0 && (!line.captures(ply) || line.captures_on(ply - 1, line[ply].to()))) ply -= 2;
  return {Motif::Material, ply};
}

bool is_certain(const Variation& line, const MaterialGain& gain) {
  if (gain.promotions > 0) return true;
  const Tactic tactic = find_tactic(line, gain);
  if (line.is_forcing(0)) {
    const bool is_forced_pattern =
        tactic.motif != Motif::Material && tactic.motif != Motif::DoubleAttack;
    return gain.pawns >= material_value(Knight) || tactic.ply == 0 || is_forced_pattern;
  }
  if (is_shut_in_at_once(tactic) && gain.is_large()) return true;
  const bool is_named = tactic.ply == 0 && tactic.motif != Motif::KingAttack &&
                        !(tactic.noun.empty() && tactic.clause.empty());
  return gain.is_large() ? gain.plies <= 4 || is_named : gain.plies <= 4 && is_named;
}

Motif motif_of(const Variation& line) {
  if (line.ends_in_mate()) return kind_of_mate(line);
  const MaterialGain gain = lasting_gain(line, false);
  return gain.pawns > 0 ? find_tactic(line, gain).motif : Motif::None;
}

bool takes_hanging_piece(const Variation& line) {
  const Position& start = line.at(0);
  const Square square = line[0].to();
  if (!line.captures(0) || !contains(start.theirs() & ~start.pawns(), square) ||
      is_defended(start, square))
    return false;
  // It is not for nothing if the opponent takes as freely in turn.
  if (line.captures(1) && line.pawns_won(3) < line.pawns_won(1)) return false;
  const Move lead_up = line.lead_up();
  const bool has_just_come = !lead_up.is_null() && lead_up.to() == square;
  return !has_just_come ||
         (!lead_up.is_promotion() && value_on(line.origin(), square) < value_on(start, square));
}

Motif kind_of_mate(const Variation& line) {
  const Position& position = line.at(line.size());
  const Color loser = position.side_to_move();
  const KingSafety safety = king_safety(position);
  const Bitboard home = rank_squares(back_rank(loser));
  const Bitboard front = king_attacks(safety.king) & ~home;
  const bool is_shut_in = contains(home, safety.king) && (front & ~position.ours()) == 0 &&
                          (safety.checkers & home) != 0;
  // Only its own men may keep the king there.
  for (const Square square : Squares(front)) {
    if (attackers(position, square, opponent(loser)) != 0) return Motif::Mate;
  }
  return is_shut_in && line.ends_in_mate() ? Motif::BackRankMate : Motif::Mate;
}

}  // namespace warpmate
