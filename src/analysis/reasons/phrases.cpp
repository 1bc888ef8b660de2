#include "phrases.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "notation/names.hpp"

namespace warpmate {
namespace {

using enum PieceType;

/// "the queen", "a rook and two pawns"; empty for more than two kinds, or for many of one. Where
/// minor pieces are traded too, which one is left over means nothing, so it is "a piece".
std::string list_of(std::span<const PieceType> men, std::string_view article, bool trades_minors) {
  constexpr std::array<std::string_view, 3> kNumbers{"a", "two", "three"};
  std::vector<std::string> kinds;
  while (!men.empty()) {
    const PieceType type = men.front();
    const auto count =
        static_cast<std::size_t>(std::ranges::count(men, material_value(type), material_value));
    if (kinds.size() == 2 || count > kNumbers.size()) return "";
    const bool is_piece =
        (type == Knight || type == Bishop) && (trades_minors || men[count - 1] != type);
    const std::string_view one = type == Queen ? "the" : article;
    kinds.push_back(fmt::format("{} {}{}",
                                count > 1 || type == Pawn || is_piece ? kNumbers[count - 1] : one,
                                is_piece ? "piece" : piece_name(type), count > 1 ? "s" : ""));
    men = men.subspan(count);
  }
  return fmt::format("{}", fmt::join(kinds, " and "));
}

/// In the formats, {0} is the move, {1} the tactic's man and {2} its defender.
struct PatternWords {
  TacticKind pattern;
  std::string_view with_move;
  std::string_view without_move;
};

constexpr auto kPatternWords = std::to_array<PatternWords>({
    {TacticKind::Capture, "{0}", ""},
    {TacticKind::Promotion, "{0}", " with a promotion"},
    {TacticKind::Fork, "the fork {0}", " with a fork"},
    {TacticKind::DoubleAttack, "the double attack {0}", " with a double attack"},
    {TacticKind::AttackAndMateThreat, "{0}, which also threatens mate", " with a double attack"},
    {TacticKind::Skewer, "the skewer {0}", " with a skewer"},
    {TacticKind::DiscoveredAttack, "the discovered attack {0}", " with a discovered attack"},
    {TacticKind::DiscoveredCheck, "the discovered check {0}", " with a discovered check"},
    {TacticKind::DoubleCheck, "the double check {0}", " with a double check"},
    {TacticKind::NewPin, "the pin {0}", " with a pin"},
    {TacticKind::PinnedMan, "{0}, as {1} is pinned", ", as {1} is pinned"},
    {TacticKind::Trap, "{0}, which traps {1}", " by trapping {1}"},
    {TacticKind::TakenDefender, "{0}, which removes {2}", " by removing {2}"},
    {TacticKind::DeflectedDefender, "{0}, which deflects {2}", " by deflecting {2}"},
    {TacticKind::ChasedDefender, "{0}, which drives away {2}", " by driving away {2}"},
    {TacticKind::Overload, "{0}, as {1} is overloaded", ", as {1} is overloaded"},
    {TacticKind::MateThreat, "{0}, which threatens mate", " with a threat of mate"},
});
static_assert(kPatternWords.size() == static_cast<std::size_t>(TacticKind::MateThreat) + 1);

std::string tactic_words(std::string_view PatternWords::* form, const std::string& move,
                         const MaterialGain& gain, const Tactic& tactic) {
  const PatternWords& words =
      *std::ranges::find(kPatternWords, tactic.pattern, &PatternWords::pattern);
  const bool is_victim =
      tactic.pattern != TacticKind::PinnedMan && tactic.pattern != TacticKind::Overload;
  const bool is_named = is_victim && gain.lost.empty() && gain.promotions == 0 &&
                        gain.won == std::vector{tactic.man.type};
  const std::string man = name_of(tactic.man);
  return fmt::format(fmt::runtime(words.*form), move, is_named ? "it" : man,
                     is_named ? "its defender" : "the defender of " + man);
}

}  // namespace

std::string name_of(const Man& man) {
  return man.is_unique ? fmt::format("the {}", piece_name(man.type))
                       : fmt::format("the {} on {}", piece_name(man.type), square_name(man.square));
}

std::string name_of(const MaterialGain& gain) {
  constexpr std::string_view kVague = "material";
  const std::span won(gain.won);
  const std::span lost(gain.lost);
  if (gain.promotions != 0 || won.empty()) return std::string(kVague);
  const auto pawns_only = [](std::span<const PieceType> men) {
    return men.empty() || men.front() == Pawn;
  };
  const bool is_exchange = won.front() == Rook && !lost.empty() &&
                           material_value(lost.front()) == material_value(Knight) &&
                           pawns_only(won.subspan(1)) && pawns_only(lost.subspan(1));
  const std::span<const PieceType> given = lost.subspan(is_exchange ? 1 : 0);
  std::string taken =
      list_of(won, lost.empty() && won.size() == 1 ? "the" : "a", gain.trades_minors);
  if (is_exchange && !taken.empty())
    taken.replace(0, std::string_view("a rook").size(), "the exchange");
  const std::string price = list_of(given, "a", gain.trades_minors);
  if (taken.empty() || price.empty() != given.empty()) return std::string(kVague);
  return given.empty() ? taken : fmt::format("{} for {}", taken, price);
}

std::string_view ending_name(const Position& position) {
  const Bitboard pieces = position.occupied() & ~position.pawns() & ~position.kings();
  if (pieces == 0) return "pawn ending";
  if (pieces == position.rooks()) return "rook ending";
  if (pieces == position.queens()) return "queen ending";
  if (pieces == position.knights()) return "knight ending";
  return pieces == position.bishops() ? "bishop ending" : "ending";
}

std::string means_with_moves(const Variation& line, const MaterialGain& gain,
                             const Tactic& tactic) {
  const std::string key =
      tactic_words(&PatternWords::with_move, line.san(tactic.ply), gain, tactic);
  if (tactic.ply == 0) return "to " + key;
  if (tactic.ply == 2) return fmt::format("to {}, followed by {}", line.san(0), key);
  if (tactic.pattern == TacticKind::Capture) return "after " + line.san(0);
  return fmt::format("to {}, followed later by {}", line.san(0), key);
}

std::string means_without_moves(const MaterialGain& gain, const Tactic& tactic) {
  return tactic_words(&PatternWords::without_move, "", gain, tactic);
}

std::string Deed::infinitive() const { return fmt::format("{} {}", verb, object); }

std::string Deed::present() const {
  return fmt::format("{}{} {}", verb, verb.ends_with("sh") ? "es" : "s", object);
}

Deed deed_of(const Achievement& achievement, Color player) {
  const std::string man = name_of(achievement.man);
  const Square square = achievement.man.square;
  const char file = file_letter(square.file());
  const std::string_view them = color_name(opponent(player));
  switch (achievement.idea) {
    case Idea::MateThreat:
      return {"threaten", "mate on " + square_name(square)};
    case Idea::KingAttack:
      return {"start", "an attack on the king"};
    case Idea::Opposition:
      return {"take", "the opposition"};
    case Idea::TwoTargets:
      return {"attack", achievement.man.type == King
                            ? name_of(achievement.other) + " with check"
                            : fmt::format("both {} and {}", man, name_of(achievement.other))};
    case Idea::PassedPawnPush:
      return {"push", "the passed pawn"};
    case Idea::Blockade:
      return {"hold", fmt::format("back the passed {}-pawn", file)};
    case Idea::NewPassedPawn:
      return {"create", fmt::format("a passed {}-pawn", file)};
    case Idea::NoCastling:
      return {"stop", fmt::format("{} from castling", them)};
    case Idea::ActiveKing:
      return {"activate", "the king"};
    case Idea::Pin:
      return {"pin", fmt::format("{} to the {}", man, piece_name(achievement.other.type))};
    case Idea::SeventhRank:
      return {"put", "a rook on the seventh rank"};
    case Idea::Castling:
      return {"castle", "into safety"};
    case Idea::DoubledPawns:
      return {"give", fmt::format("{} doubled {}-pawns", them, file)};
    case Idea::IsolatedPawn:
      return {"give", fmt::format("{} an isolated {}-pawn", them, file)};
    case Idea::CentreBreak:
      return {"strike", "at the centre"};
    case Idea::Tempo:
      return {"gain", "time by attacking " + man};
    case Idea::CentreSpace:
      return {"gain", "space in the centre"};
    case Idea::DoubledRooks:
      return {"double", fmt::format("rooks on the {}-file", file)};
    case Idea::Outpost:
      return {"put", "the knight on an outpost"};
    case Idea::QueenTrade:
      return {"trade", "queens while ahead in material"};
    case Idea::BishopPair:
      break;
  }
  return {"win", "the bishop pair"};
}

}  // namespace warpmate
