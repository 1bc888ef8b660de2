#include "praise.hpp"

#include <fmt/format.h>

#include "notation/names.hpp"
#include "phrases.hpp"
#include "sacrifice.hpp"
#include "warpmate/notation/san.hpp"
#include "wording.hpp"

namespace warpmate {
namespace {

/// "the queen", "a knight for two pawns".
std::string price_of(const Variation& line) {
  if (!line.captures(0) || line[1].to() != line[0].to())
    return fmt::format("the {}", piece_name(line.at(1).type_on(line[1].to())));
  return name_of(material_given(line));
}

/// With the player's move after the acceptance as its subject.
std::string compensation(const Variation& line, Score score) {
  if (is_win(score))
    return score == mate_in(1) ? "is mate" : fmt::format("mates in {}", moves_to_mate(score));
  const Variation sequel(line.at(2), Move{}, line.moves().subspan(2));
  const MaterialGain gain = lasting_gain(sequel, false);
  const std::string_view player = color_name(line.player());
  if (score >= kWinningScore) {
    if (gain.pawns > 0 && line.pawns_won(2 + gain.plies) > 0) return "leads to a gain of material";
    const std::optional<Achievement> attack =
        achievement_beyond(sequel, {line.origin(), Move{}, {}}, 100, score);
    const bool attacks = attack && attack->motif() == Motif::KingAttack;
    return fmt::format("gives {} a winning {}", player, attacks ? "attack" : "position");
  }
  return fmt::format("gives {} {}", player,
                     score > kLevelScore ? "the better game" : "enough compensation");
}

/// What the move does, or else how the next best fails. It is empty if neither line says.
std::string point_of(const Error& second_best) {
  if (is_win(second_best.before))
    return fmt::format(" It forces mate in {}.", moves_to_mate(second_best.before));
  for (const LineFinding& finding : find_reason(second_best).findings) {
    const auto* const won = std::get_if<WonMaterial>(&finding.point);
    const auto* const achievement = std::get_if<Achievement>(&finding.point);
    if (!finding.is_missed) {
      return fmt::format(" {}, the next best, {}.",
                         to_san(second_best.position(), second_best.move()),
                         predicate_of(finding, second_best));
    }
    if (won != nullptr && !won->is_certain) return " It leads to a gain of material.";
    if (won != nullptr && won->gain.promotions > 0) return " It leads to a promotion.";
    if (won != nullptr)
      return fmt::format(" It wins {}{}.", name_of(won->gain),
                         means_without_moves(won->gain, won->tactic));
    if (achievement != nullptr)
      return fmt::format(" It {}.", deed_of(*achievement, second_best.better.player()).present());
  }
  return "";
}

}  // namespace

std::string praise_sacrifice(const Variation& line, Score score) {
  return fmt::format("A sound sacrifice. It offers {}: after {}, {} {}.", price_of(line),
                     line.san(1), line.san(2), compensation(line, score));
}

std::string praise_only_move(const Error& second_best) {
  const Score score = second_best.before;
  const std::string_view kept = score >= kWinningScore && second_best.after < kWinningScore
                                    ? "keeps a winning position"
                                : score >= kWinningScore / 2 ? "keeps the advantage"
                                                             : "holds";
  return fmt::format("The only move that {}.{}", kept, point_of(second_best));
}

}  // namespace warpmate
