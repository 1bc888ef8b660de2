#include "wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "notation/names.hpp"
#include "phrases.hpp"

namespace warpmate {
namespace {

/// Words each kind of finding.
class Predicate {
 public:
  Predicate(const Variation& line, bool is_missed) : line_(line), is_missed_(is_missed) {}

  std::string operator()(const ForcedMate& mate) const {
    const std::string name =
        fmt::format("{}mate in {}", mate.is_back_rank ? "a back-rank " : "", mate.moves);
    if (is_missed_) return "misses " + name;
    if (!mate.is_shown) return "allows " + name;
    if (mate.takes_hanging_piece) return fmt::format("{}, with {}", hangs(), name);
    const bool is_at_once = line_.size() == 1 && line_.ends_in_mate();
    return fmt::format("allows {}{} {}", name, is_at_once ? ":" : ", starting with", line_.san(0));
  }

  std::string operator()(const WonMaterial& won) const {
    const auto& [gain, tactic, is_certain, is_recapture] = won;
    const bool promotes = tactic.pattern == TacticKind::Promotion && gain.promotions > 0;
    if (is_missed_) {
      if (is_recapture) return "fails to recapture on " + square_name(line_[0].to());
      if (promotes) return "misses a chance to promote a pawn";
      if (!is_certain) return "misses a chance to win material";
      return fmt::format("misses winning {}{}", name_of(gain), means_without_moves(gain, tactic));
    }
    if (promotes)
      return fmt::format("lets a pawn promote{} {}", tactic.ply == 0 ? ":" : " after",
                         line_.san(0));
    if (!is_certain) return "loses material after " + line_.san(0);
    if (tactic.motif == Motif::HangingPiece && gain.lost.empty() && gain.won.size() == 1)
      return hangs();
    return fmt::format("loses {} {}", name_of(gain), means_with_moves(line_, gain, tactic));
  }

  std::string operator()(const Draw& draw) const {
    constexpr std::array kRules{"stalemate", "repetition", "perpetual check",
                                "insufficient material", "the fifty-move rule"};
    const char* const rule = kRules.at(static_cast<std::size_t>(draw.by));
    if (is_missed_) return fmt::format("misses a draw by {}", rule);
    return fmt::format("throws away the win: {} a draw by {}",
                       draw.plies == 0 ? "it is" : line_.san(0) + " leads to", rule);
  }

  std::string operator()(const Trade& trade) const {
    const std::string_view ending = ending_name(line_.at(trade.plies));
    if (is_missed_) return fmt::format("misses a trade into a won {}", ending);
    return fmt::format("leads to a {} {} after {}",
                       trade.ending == Trade::Ending::Lost ? "lost" : "level", ending,
                       line_.san(0));
  }

  std::string operator()(HeldEnding /*unused*/) const {
    return fmt::format("lets the win slip: {} holds the {}", line_.san(0),
                       ending_name(line_.at(0)));
  }

  std::string operator()(const Achievement& achievement) const {
    const Deed deed = deed_of(achievement, line_.player());
    if (is_missed_ && achievement.motif() == Motif::KingAttack &&
        achievement.idea != Idea::NoCastling)
      return "misses a chance to attack the king";
    if (is_missed_) return "misses a chance to " + deed.infinitive();
    if (achievement.idea == Idea::Castling)
      return fmt::format("lets {} castle", color_name(line_.player()));
    if (achievement.idea == Idea::PassedPawnPush)
      return "lets the passed pawn advance with " + line_.san(0);
    return fmt::format("allows {}, which {}", line_.san(0), deed.present());
  }

 private:
  [[nodiscard]] std::string hangs() const {
    return fmt::format("leaves the {} hanging to {}",
                       piece_name(line_.at(0).type_on(line_[0].to())), line_.san(0));
  }

  const Variation& line_;
  bool is_missed_;
};

std::string sentence_on(Cause cause, const Error& error) {
  if (cause == Cause::IgnoredThreat) return "Ignores the threat.";
  return fmt::format("The {} no longer guards {}.",
                     piece_name(error.position().type_on(error.move().from())),
                     square_name(error.punishment[0].to()));
}

std::string sentence_on(Principle principle) {
  constexpr std::array kSentences{"",
                                  "Gives up the right to castle.",
                                  "The queen comes out too early.",
                                  "The knight should come out before the bishop.",
                                  "Moving the same piece twice loses time.",
                                  "The centre should come before a move on the wing."};
  return kSentences.at(static_cast<std::size_t>(principle));
}

}  // namespace

std::string predicate_of(const LineFinding& finding, const Error& error) {
  return std::visit(Predicate(error.line(finding.is_missed), finding.is_missed), finding.point);
}

std::string words_for(const Reason& reason, const Error& error) {
  std::vector<std::string> sentences;
  if (reason.cause != Cause::None) sentences.push_back(sentence_on(reason.cause, error));
  if (reason.principle != Principle::None) sentences.push_back(sentence_on(reason.principle));
  if (!reason.findings.empty()) {
    std::string& main = sentences.emplace_back(predicate_of(reason.findings.front(), error) + '.');
    main.front() = upper_case(main.front());
  }
  return fmt::format("{}", fmt::join(sentences, " "));
}

}  // namespace warpmate
