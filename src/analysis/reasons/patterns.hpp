// The tactical patterns by which the moves of a line win material.
#pragma once

#include <vector>

#include "board.hpp"
#include "material.hpp"
#include "warpmate/analysis/notes.hpp"

namespace warpmate {

/// What one move does. It is finer than a motif, and a small gain may have a pattern without that
/// pattern's motif.
enum class TacticKind : std::uint8_t {
  Capture,
  Promotion,
  Fork,
  DoubleAttack,
  AttackAndMateThreat,
  Skewer,
  DiscoveredAttack,
  DiscoveredCheck,
  DoubleCheck,
  NewPin,
  PinnedMan,
  Trap,
  TakenDefender,
  DeflectedDefender,
  ChasedDefender,
  Overload,
  MateThreat,
};

struct Tactic {
  Motif motif = Motif::Material;
  int ply = 0;  // of the move that makes it
  TacticKind pattern = TacticKind::Capture;
  Man man{};  // the one that is pinned, trapped or overloaded, or that loses its defender
};

/// `gain` is what the line wins. A blow that wins a man comes before a move that only prepares it.
std::vector<Tactic> patterns_in(const Variation& line, const MaterialGain& gain);

}  // namespace warpmate
