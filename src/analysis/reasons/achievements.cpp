#include "achievements.hpp"

#include <algorithm>

#include "board.hpp"

namespace warpmate {
namespace {

Achievements achievements_of(const Variation& line) {
  Achievements found;
  if (line.size() == 0) return found;
  add_king_achievements(line, found);
  add_structure_achievements(line, found);
  if (!line[0].is_castling()) add_move_achievements(line, found);
  return found;
}

/// An attack or a passed pawn is the same thing on any square.
bool is_matched_by(const Achievement& own, const Achievement& other) {
  const bool is_general = own.motif == Motif::KingAttack || own.motif == Motif::PassedPawn;
  return own.words == other.words ||
         (is_general && own.motif == other.motif && own.weight <= other.weight);
}

}  // namespace

Achievements achievements_beyond(const Variation& line, const Variation& other) {
  Achievements found = achievements_of(line);
  const Achievements anyway = achievements_of(other);
  std::erase_if(found, [&](const Achievement& own) {
    return std::ranges::any_of(anyway, [&](const auto& same) { return is_matched_by(own, same); });
  });
  std::ranges::stable_sort(found, std::greater(), &Achievement::weight);
  return found;
}

}  // namespace warpmate
