// Perft tasks, cut into pieces small enough to share between threads and to checkpoint.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "warpmate/chess/position.hpp"
#include "warpmate/perft/count.hpp"

namespace warpmate {

struct PerftTask {
  Position position;
  int depth;
};

/// A subtree that a task reaches in `paths` ways.
struct PerftPiece {
  Position position;
  Count paths;
  std::size_t task;
  int depth;
};

/// What has been counted, and what has not.
struct PerftWork {
  std::size_t width = 1;           // counts for each task
  std::vector<Count> sums;         // of each task in turn
  std::vector<PerftPiece> pieces;  // those of one depth together
};

/// With `merges`, the ways to one position within a task make one piece.
PerftWork cut_into_pieces(std::span<const PerftTask> tasks, std::size_t width, bool merges);

/// A rough size of the piece's tree, from the number of moves that each side has.
double estimate_nodes(const PerftPiece& piece);

}  // namespace warpmate
