// Finds why a move is an error. The result holds facts, and `wording.hpp` puts them into words.
#pragma once

#include <variant>
#include <vector>

#include "achievements.hpp"
#include "causes.hpp"
#include "endings.hpp"
#include "tactics.hpp"

namespace warpmate {

struct ForcedMate {
  int moves;
  bool is_back_rank;
  bool is_shown;             // by the line; a given eval may know of a mate that it does not
  bool takes_hanging_piece;  // the mate only follows from that
};

struct WonMaterial {
  MaterialGain gain;
  Tactic tactic{};
  bool is_certain = false;    // else the loser may choose what to give up
  bool is_recapture = false;  // of the man that took just before the error
};

/// A won ending has become level.
struct HeldEnding {};

/// One thing that a line has, and the other has not.
struct LineFinding {
  std::variant<ForcedMate, WonMaterial, Draw, Trade, HeldEnding, Achievement> point;
  bool is_missed;  // its line is the better one, and not the punishment
  int plies;       // of that line, that show it
  std::vector<Motif> motifs;
};

/// What the move itself did wrong.
enum class Cause : std::uint8_t { None, IgnoredThreat, AbandonedGuard };

struct Reason {
  /// The first is the one to tell. There is none unless it is large enough for the loss.
  std::vector<LineFinding> findings{};
  Cause cause = Cause::None;
  Principle principle = Principle::None;
  /// Whether an achievement would be a finding if no other move did as well as its line's first.
  bool awaits_other_reply = false, awaits_other_move = false;

  /// Of all the findings, each once.
  [[nodiscard]] std::vector<LineMotif> motifs() const;
  /// How much of the punishment the reason speaks of.
  [[nodiscard]] int punishment_plies() const;
};

Reason find_reason(const Error& error);

/// What decides whether an error's lines are worth lengthening.
struct Outlook {
  bool is_settled = false;  // longer lines would hardly change the reason
  bool claims_material = false;
};

/// It costs less than finding the reason.
Outlook outlook_of(const Error& error);

}  // namespace warpmate
