// The ways in which the board ends a game.
#pragma once

#include <cstdint>

#include "warpmate/chess/movegen.hpp"

namespace warpmate {

inline constexpr int kShortestRepetition = 4;  // in plies
inline constexpr int kFiftyMovePlies = 100;
inline constexpr int kSeventyFiveMovePlies = 150;

/// In order of precedence. The last two only allow a player to claim the draw.
enum class Ending : std::uint8_t {
  None,
  Checkmate,
  Stalemate,
  InsufficientMaterial,
  FivefoldRepetition,
  SeventyFiveMoves,
  ThreefoldRepetition,
  FiftyMoves,
};

/// No series of moves mates: at most one minor piece, or only bishops on squares of one colour.
WM_HD bool has_insufficient_material(const Position& position) {
  const Bitboard men = position.occupied() ^ position.kings();
  if ((men & ~(position.knights() | position.bishops())) != 0) return false;
  return !has_several(men) ||
         (position.knights() == 0 && ((men & kLightSquares) == 0 || (men & ~kLightSquares) == 0));
}

/// Sums `weight(plies_ago)` over the earlier occurrences of a position. `earlier` holds the keys
/// of the `count` positions that led to it, oldest first.
template <Team T, typename Weight>
WM_HD int weigh_repetitions(const T& team, const Position& position, const Key* earlier, int count,
                            Weight weight) {
  const int reach = lesser(count, position.halfmove_clock());
  if (reach < kShortestRepetition) return 0;
  int total = 0;
  spread(team, reach / 2 - 1, [&](int i) {
    const int plies_ago = kShortestRepetition + 2 * i;
    if (earlier[count - plies_ago] == position.key()) total += weight(plies_ago);
  });
  return team.sum(total);
}

WM_HD Ending ending_of(const Position& position, const Key* earlier = nullptr, int count = 0) {
  if (!has_legal_move(position)) {
    return is_in_check(position) ? Ending::Checkmate : Ending::Stalemate;
  }
  if (has_insufficient_material(position)) return Ending::InsufficientMaterial;
  const int occurrences =
      1 + weigh_repetitions(Solo{}, position, earlier, count, [](int /*plies_ago*/) { return 1; });
  if (occurrences >= 5) return Ending::FivefoldRepetition;
  if (position.halfmove_clock() >= kSeventyFiveMovePlies) return Ending::SeventyFiveMoves;
  if (occurrences >= 3) return Ending::ThreefoldRepetition;
  if (position.halfmove_clock() >= kFiftyMovePlies) return Ending::FiftyMoves;
  return Ending::None;
}

}  // namespace warpmate
