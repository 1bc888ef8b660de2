#include "achievements.hpp"

#include <algorithm>
#include <array>

namespace warpmate {
namespace {

/// An attack or a threat is no reason unless it leaves its player this much ahead.
constexpr int kLeastAttackScore = 75;
constexpr int kLeastAttackScoreWithoutQueen = 200;
/// A move that the other line has within so many plies was only put off.
constexpr int kLongestPostponement = 6;

struct Worth {
  Idea idea;
  Motif motif;
  int largest_loss;  // of Win% that it can account for
};

constexpr auto kWorths = std::to_array<Worth>(
    {{Idea::MateThreat, Motif::KingAttack, 100},     {Idea::KingAttack, Motif::KingAttack, 100},
     {Idea::Opposition, Motif::Activity, 100},       {Idea::TwoTargets, Motif::Threat, 30},
     {Idea::PassedPawnPush, Motif::PassedPawn, 100}, {Idea::Blockade, Motif::PassedPawn, 100},
     {Idea::NewPassedPawn, Motif::PassedPawn, 25},   {Idea::NoCastling, Motif::KingAttack, 35},
     {Idea::ActiveKing, Motif::Activity, 100},       {Idea::Pin, Motif::Threat, 20},
     {Idea::SeventhRank, Motif::Activity, 15},       {Idea::Castling, Motif::Activity, 15},
     {Idea::DoubledPawns, Motif::PawnStructure, 12}, {Idea::IsolatedPawn, Motif::PawnStructure, 8},
     {Idea::CentreBreak, Motif::Centre, 15},         {Idea::Tempo, Motif::Threat, 12},
     {Idea::CentreSpace, Motif::Centre, 10},         {Idea::DoubledRooks, Motif::Activity, 10},
     {Idea::Outpost, Motif::Activity, 10},           {Idea::QueenTrade, Motif::BadTrade, 12},
     {Idea::BishopPair, Motif::BadTrade, 8}});
static_assert(kWorths.size() == static_cast<std::size_t>(Idea::BishopPair) + 1);

const Worth& worth_of(Idea idea) { return *std::ranges::find(kWorths, idea, &Worth::idea); }

Achievements achievements_of(const Variation& line) {
  Achievements found;
  if (line.size() == 0) return found;
  add_king_achievements(line, found);
  if (line[0].is_castling()) return found;
  add_structure_achievements(line, found);
  add_move_achievements(line, found);
  return found;
}

bool is_only_put_off(const Variation& line, const Variation& other) {
  for (int ply = 0; ply < kLongestPostponement; ply += 2) {
    if (other[ply] == line[0] && other.captures(ply) == line.captures(0)) return true;
  }
  return false;
}

}  // namespace

Motif Achievement::motif() const { return worth_of(idea).motif; }

std::optional<Achievement> achievement_beyond(const Variation& line, const Variation& other,
                                              double loss, int score) {
  Achievements found = achievements_of(line);
  const bool is_put_off = is_only_put_off(line, other);
  const bool has_queen = line.at(0).men(line.player(), PieceType::Queen) != 0;
  const int least_score = has_queen ? kLeastAttackScore : kLeastAttackScoreWithoutQueen;
  std::erase_if(found, [&](const Achievement& own) {
    const bool is_attack = own.idea == Idea::MateThreat || own.idea == Idea::KingAttack;
    return loss > worth_of(own.idea).largest_loss || (is_attack ? score < least_score : is_put_off);
  });
  if (found.empty()) return std::nullopt;
  for (const Achievement& anyway : achievements_of(other))
    std::erase_if(found, [&](const Achievement& own) { return own.idea == anyway.idea; });
  if (found.empty()) return std::nullopt;
  return *std::ranges::min_element(found, {}, &Achievement::idea);
}

}  // namespace warpmate
