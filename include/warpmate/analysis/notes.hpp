// What the analysis of a game has to say about it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "warpmate/chess/types.hpp"
#include "warpmate/engine/eval.hpp"

namespace warpmate {

enum class Judgement : std::uint8_t { None, Inaccuracy, Mistake, Blunder };

/// What a reader sees beside a move. Not every judgement is worth showing: see `mark_of`.
enum class Mark : std::uint8_t { None, Inaccuracy, Mistake, Blunder, Good, Brilliant, Book };

constexpr bool is_error(Mark mark) { return mark >= Mark::Inaccuracy && mark <= Mark::Blunder; }

/// What a line of play turns on.
enum class Motif : std::uint8_t {
  None,
  Mate,
  BackRankMate,
  HangingPiece,
  Fork,
  Pin,
  Skewer,
  DiscoveredAttack,
  Promotion,
  Material,
  Stalemate,
  Repetition,
  DoubleAttack,
  TrappedPiece,
  RemovedDefender,
  OverloadedDefender,
  IgnoredThreat,
  KingAttack,
  PassedPawn,
  BadTrade,
  DrawnEnding,
  Threat,
  PawnStructure,
  Centre,
  Activity,
};

/// A motif of an error's refutation or, if it is missed, of the better line.
struct LineMotif {
  Motif motif = Motif::None;
  bool is_missed = false;

  bool operator==(const LineMotif&) const = default;
};

/// One of the best moves of a position, and what the position is worth if it is played.
struct CandidateMove {
  Move move;
  Eval eval;

  bool operator==(const CandidateMove&) const = default;
};

/// What a search knows of a move, and its game's evals do not say.
struct MoveFacts {
  Move best{};  // instead of it, or itself; null if that position was not searched
  Motif motif = Motif::None;
  bool is_missed = false;  // the motif is that of the better line, and not of the refutation
  Mark mark = Mark::None;
  /// Of the position before it, best first; see `AnalysisSettings::lines`.
  std::vector<CandidateMove> candidates{};
  std::vector<LineMotif> other_motifs{};  // those that hold beside `motif`

  bool operator==(const MoveFacts&) const = default;
};

/// What is wrong with a move that a puzzle refuses.
struct Refutation {
  std::size_t place;        // in `Puzzle::moves`, of the move that was right
  std::vector<Move> moves;  // the wrong move, and best play after it
  Score score;              // for the solver

  bool operator==(const Refutation&) const = default;
};

/// After an error, a position in which exactly one move wins. For a student, the position before
/// one of their own errors, with the move that they should have played.
struct Puzzle {
  std::size_t ply;          // of the opponent's move that sets it
  std::vector<Move> moves;  // that move, and then the solution
  Motif motif;
  Score score;                            // for the solver
  std::vector<Move> alternatives{};       // first moves that are about as good, the best first
  std::vector<Refutation> refutations{};  // only for a student

  bool operator==(const Puzzle&) const = default;
};

struct MoveNote {
  /// Of the position after the move. A mating move has none.
  std::optional<Eval> eval;
  Judgement judgement = Judgement::None;
  /// From the position before the move; empty unless the move is marked as an error.
  std::vector<Move> better_line;
  bool eval_was_given = false;
  MoveFacts facts{};
  /// For an error or a praised move, whole sentences that say why; empty when in doubt.
  std::string reason{};
  /// Whether the mark is Good or Brilliant.
  bool is_praised = false;
  /// From the position after the move: the line that `reason` speaks of, where that is not the
  /// better line.
  std::vector<Move> punishment{};
  /// Whether the evals alone would mark the move as an error, but it stayed in doubt and has none.
  bool is_mark_withheld = false;

  bool operator==(const MoveNote&) const = default;
};

struct GameNotes {
  /// Of the first position, unless it is already mate.
  std::optional<Eval> start_eval;
  std::vector<MoveNote> moves;  // one for each move of the main line
  std::uint64_t nodes = 0;
  bool start_eval_was_given = false;
  std::vector<Puzzle> puzzles{};

  bool operator==(const GameNotes&) const = default;
};

}  // namespace warpmate
