#include "reason.hpp"

#include <algorithm>

#include "warpmate/analysis/judgement.hpp"

namespace warpmate {
namespace {

// A pawn of material moves the eval by between these, which leave room for any scale.
constexpr Score kLeastPerPawn = 25;
constexpr Score kMostPerPawn = 450;
/// In an undecided game, a gain that moves the eval less than this is a sacrifice by choice.
constexpr Score kLeastPerPawnIfUndecided = 45;
/// The evals must bear out a slow gain more clearly.
constexpr Score kLeastPerSlowPawn = 75;
/// After a larger fall, a line is followed beyond the first pawn that it wins.
constexpr Score kPawnFall = 300;
/// The other line may put a loss off by so many plies, and it is still the same loss.
constexpr int kLongestDelay = 4;
/// A gain within so many plies is plain from any line that goes two further.
constexpr int kShortCombination = 4;
/// A principle is no cause of a larger loss of Win%.
constexpr double kLargestPrincipleLoss = 25;
/// A move's achievement is the reason only if this share of the loss hangs on that very move.
constexpr double kLeastShareOfLoss = 0.5;

Score capped(Score score) { return std::clamp(score, -1000, 1000); }

double loss_between(Score before, Score after) {
  return win_percent(capped(before)) - win_percent(capped(after));
}

bool takes_same_man(const MaterialGain& gain, const Variation& other, int plies) {
  if (gain.won.empty()) return true;
  const Color loser = opponent(other.player());
  return count_bits(other.at(other.after_exchange(plies)).men(loser, gain.won.front())) <
         count_bits(other.origin().men(loser, gain.won.front()));
}

bool wins_same_piece(const MaterialGain& one, const MaterialGain& other) {
  return one.wins_piece() && other.wins_piece() &&
         material_value(one.won.front()) == material_value(other.won.front());
}

const WonMaterial* material_in(const LineFinding& finding) {
  return std::get_if<WonMaterial>(&finding.point);
}

/// For comparing two gains, of which so many pawns do not count. A quicker one breaks a tie.
std::tuple<bool, bool, int, int> size_of(const LineFinding& finding, int less) {
  const WonMaterial& won = *material_in(finding);
  return {won.gain.is_large(), won.is_certain, won.gain.pawns - less, -won.gain.plies};
}

/// As against material that falls in the long run.
bool is_combination(const LineFinding& finding) {
  const WonMaterial& won = *material_in(finding);
  return won.gain.is_large() && won.is_certain &&
         (won.gain.plies <= kShortCombination ||
          (won.tactic.motif != Motif::Material && won.tactic.motif != Motif::PassedPawn));
}

/// Compares an error's two lines.
class Comparison {
 public:
  explicit Comparison(const Error& error)
      : error_(error),
        after_better_(error.better.for_opponent()),
        played_(error.punishment.for_opponent()),
        fall_(capped(error.before) - capped(error.after)),
        loss_(loss_between(error.before, error.after)) {}

  /// Mates, draws, trades into an ending, and material, with the one that tells most first.
  [[nodiscard]] std::vector<LineFinding> concrete_findings() const {
    std::vector<LineFinding> all;
    if (is_loss(error_.after)) all.push_back(mate(/*is_missed=*/false));
    if (const auto draw = allowed_draw(error_))
      all.push_back({*draw, false, draw->plies, {draw->motif()}});
    if (is_win(error_.before)) all.push_back(mate(/*is_missed=*/true));
    const std::vector<LineFinding> material = material_findings();
    const auto slow = std::ranges::find_if_not(material, is_combination);
    all.insert(all.end(), material.begin(), slow);
    if (const auto trade = bad_trade(error_))
      all.push_back({*trade, false, trade->plies + 2, {Motif::BadTrade}});
    if (const auto trade = missed_trade(error_))
      all.push_back({*trade, true, trade->plies, {Motif::BadTrade}});
    all.insert(all.end(), slow, material.end());
    if (const auto draw = missed_draw(error_))
      all.push_back({*draw, true, draw->plies, {draw->motif()}});
    return all;
  }

  [[nodiscard]] Reason reason() const {
    Reason reason{concrete_findings()};
    const WonMaterial* const won =
        reason.findings.empty() ? nullptr : material_in(reason.findings.front());
    const bool is_quiet = reason.findings.empty();
    const bool is_vague =
        won != nullptr &&
        (!won->is_certain || (!won->gain.is_large() && won->tactic.pattern == TacticKind::Capture));
    if (is_quiet || is_vague) add_achievements(reason);
    if (lets_ending_be_held(error_))
      reason.findings.push_back({HeldEnding{}, false, 4, {Motif::DrawnEnding}});
    if (!reason.findings.empty()) add_cause(reason);
    if (is_quiet && loss_ <= kLargestPrincipleLoss && magnitude(error_.before) < kWinningScore)
      reason.principle = broken_principle(error_);
    return reason;
  }

 private:
  /// The play of the same side as in the finding's line, after the other move.
  [[nodiscard]] const Variation& other_line(bool is_missed) const {
    return is_missed ? played_ : after_better_;
  }

  /// For the side that starts the finding's line.
  [[nodiscard]] Score score_in(bool is_missed) const {
    return is_missed ? error_.before : -error_.after;
  }

  [[nodiscard]] LineFinding mate(bool is_missed) const {
    const Variation& line = error_.line(is_missed);
    const int moves = moves_to_mate(score_in(is_missed));
    if (!(is_missed ? error_.better_mates : error_.punishment_mates))
      return {ForcedMate{moves, false, false, false}, is_missed, 0, {Motif::Mate}};
    std::vector<Motif> motifs = motifs_of_mate(line);
    // Where a mate only follows from the loss of a piece, the lesson is not to hang it.
    const bool hangs =
        !is_missed && moves > 1 && motifs.size() > 1 && motifs[1] == Motif::HangingPiece;
    if (hangs) std::swap(motifs[0], motifs[1]);
    const bool is_back_rank = motifs[0] == Motif::BackRankMate;
    return {ForcedMate{moves, is_back_rank, true, hangs}, is_missed, line.size(),
            std::move(motifs)};
  }

  /// False if the same side wins as much in `other`, or if the evals deny it.
  [[nodiscard]] bool is_beyond(const MaterialGain& gain, const Variation& line,
                               const Variation& other) const {
    if (gain.pawns <= 0) return false;
    const int horizon = gain.plies + kLongestDelay;
    const int anyway = std::max(settled_gain(other, horizon), 0);
    // Which pawn is won first, and when, is no reason.
    if (!gain.is_large() && std::max(anyway, settled_gain(other, horizon + 2)) > 0) return false;
    const int extra = std::max(gain.pawns, settled_gain(line, horizon)) - anyway;
    // The other line may give up material by choice, which is another matter than losing a piece.
    const bool is_same_loss =
        (extra <= 0 && (gain.pawns < 3 || takes_same_man(gain, other, horizon))) ||
        (extra == 1 && wins_same_piece(gain, gain_after(other, other.after_exchange(horizon))));
    const Score per_pawn =
        magnitude(error_.before) < kWinningScore ? kLeastPerPawnIfUndecided : kLeastPerPawn;
    return !is_same_loss && fall_ >= per_pawn * std::min({extra, gain.pawns, 5});
  }

  [[nodiscard]] std::optional<LineFinding> material(bool is_missed) const {
    if (is_mate(score_in(is_missed))) return std::nullopt;
    const Variation& line = error_.line(is_missed);
    const Variation& other = other_line(is_missed);
    MaterialGain gain = lasting_gain(line, fall_ <= kPawnFall);
    // A player who would be ahead in material and still lost has missed no gain.
    if (is_missed && error_.before <= -kWinningScore &&
        material_lead(line.origin(), line.player()) + gain.pawns > 0)
      return std::nullopt;
    if (is_beyond(gain, line, other)) {
      const Tactic tactic = find_tactic(line, gain);
      const bool is_recapture = is_missed && error_.last_capture && gain.plies <= 2 &&
                                line.captures_on(0, *error_.last_capture);
      if (is_certain(line, gain, tactic)) {
        return LineFinding{
            WonMaterial{gain, tactic, true, is_recapture}, is_missed, gain.plies,
            is_recapture ? std::vector{Motif::Material} : motifs_of_gain(line, gain)};
      }
      if (gain.is_large() && score_in(is_missed) > kLevelScore)
        return LineFinding{WonMaterial{gain}, is_missed, gain.plies, {Motif::Material}};
    }
    gain = eventual_gain(line);
    const int extra = gain.pawns - std::max(settled_gain(other, other.size()), 0);
    if (extra < 2 || score_in(is_missed) < 2 * kLeastPerSlowPawn ||
        fall_ < kLeastPerSlowPawn * std::min(extra, 4))
      return std::nullopt;
    return LineFinding{WonMaterial{gain}, is_missed, gain.plies, {Motif::Material}};
  }

  /// What is lost and what is missed, the larger first. Outside an ending, a pawn explains only so
  /// much.
  [[nodiscard]] std::vector<LineFinding> material_findings() const {
    const std::optional<LineFinding> lost = material(/*is_missed=*/false);
    const std::optional<LineFinding> missed = material(/*is_missed=*/true);
    // What the error itself takes was not missed.
    const int taken = lost ? played_.pawns_won(1) : 0;
    std::vector<LineFinding> all;
    if (missed && material_in(*missed)->gain.pawns > taken) all.push_back(*missed);
    if (lost) {
      const bool is_smaller = !all.empty() && size_of(*lost, 0) < size_of(*missed, taken);
      all.insert(is_smaller ? all.end() : all.begin(), *lost);
    }
    int pawns = 0;
    for (const LineFinding& finding : all) pawns += material_in(finding)->gain.pawns;
    const bool suffices = all.empty() || material_in(all[0])->gain.is_large() ||
                          fall_ <= kMostPerPawn * pawns || is_ending(error_.position());
    return suffices ? all : std::vector<LineFinding>{};
  }

  /// Whether the next best move in place of the line's first would change much of the loss.
  [[nodiscard]] std::optional<bool> hangs_on_first_move(bool is_missed) const {
    const std::optional<Score> other =
        is_missed ? error_.after_other_move : error_.after_other_reply;
    if (!other) return std::nullopt;
    const double at_stake =
        is_missed ? loss_between(error_.before, *other) : loss_between(*other, error_.after);
    return at_stake >= kLeastShareOfLoss * loss_;
  }

  /// An attack on the king speaks for itself, and tells more than material that it wins on the way.
  void add_achievements(Reason& reason) const {
    const bool has_material = !reason.findings.empty();
    const bool is_material_missed = has_material && reason.findings.front().is_missed;
    std::optional<Idea> first;
    for (const bool is_missed : {false, true}) {
      const Score score = score_in(is_missed);
      const std::optional<Achievement> found =
          achievement_beyond(error_.line(is_missed), other_line(is_missed), loss_, score);
      if (!found) continue;
      const bool is_attack = found->idea == Idea::KingAttack ||
                             (found->idea == Idea::MateThreat && score >= kWinningScore);
      if (has_material && (!is_attack || is_material_missed != is_missed)) continue;
      const std::optional<bool> holds = is_attack ? true : hangs_on_first_move(is_missed);
      (is_missed ? reason.awaits_other_move : reason.awaits_other_reply) = !holds.has_value();
      if (!holds.value_or(false)) continue;
      const bool tells_less = first && *first <= found->idea;
      reason.findings.insert(reason.findings.begin() + (tells_less ? 1 : 0),
                             {*found, is_missed, found->plies, {found->motif()}});
      first = found->idea;
    }
  }

  void add_cause(Reason& reason) const {
    LineFinding& main = reason.findings.front();
    const Variation& line = error_.punishment;
    if (main.is_missed) return;
    if (const auto* const mate = std::get_if<ForcedMate>(&main.point)) {
      if (mate->is_shown && !mate->takes_hanging_piece && line.ends_in_mate() &&
          ignores_threat(line, line.size()))
        reason.cause = Cause::IgnoredThreat;
    } else if (const WonMaterial* const won = material_in(main);
               won != nullptr && won->is_certain) {
      if (abandons_guard(line)) reason.cause = Cause::AbandonedGuard;
      if (main.plies <= kShortCombination && ignores_threat(line, main.plies - 1))
        reason.cause = Cause::IgnoredThreat;
    }
    if (reason.cause != Cause::IgnoredThreat) return;
    std::erase(main.motifs, Motif::Material);
    main.motifs.push_back(Motif::IgnoredThreat);
  }

  const Error& error_;
  Variation after_better_;  // for the opponent
  Variation played_;        // the error and its punishment, for the player who errs
  Score fall_;
  double loss_;  // in Win%
};

}  // namespace

std::vector<LineMotif> Reason::motifs() const {
  std::vector<LineMotif> all;
  for (const LineFinding& finding : findings) {
    for (const Motif motif : finding.motifs) {
      const LineMotif one{motif, finding.is_missed};
      if (std::ranges::count(all, one) == 0) all.push_back(one);
    }
  }
  return all;
}

int Reason::punishment_plies() const {
  return findings.empty() || findings.front().is_missed ? 0 : findings.front().plies;
}

Reason find_reason(const Error& error) { return Comparison(error).reason(); }

Outlook outlook_of(const Error& error) {
  const std::vector<LineFinding> all = Comparison(error).concrete_findings();
  if (all.empty()) return {};
  const LineFinding& main = all.front();
  const Variation& line = error.line(main.is_missed);
  if (const WonMaterial* const won = material_in(main)) {
    return {
        won->gain.pawns >= 2 && main.plies <= kShortCombination && line.size() >= main.plies + 2,
        true};
  }
  return {std::holds_alternative<Draw>(main.point) ||
          (std::holds_alternative<ForcedMate>(main.point) && line.ends_in_mate())};
}

}  // namespace warpmate
