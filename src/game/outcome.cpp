#include "game/outcome.hpp"

#include <algorithm>
#include <optional>

namespace warpmate {
namespace {

/// Chess.com begins the tag with the winner's name, so only what follows that counts.
std::optional<Outcome> stated_outcome(const pgn::Game& game) {
  const pgn::Tag* const tag = game.find_tag("Termination");
  if (tag == nullptr) return std::nullopt;
  std::string words = pgn::folded(tag->value);
  if (const std::size_t won = words.rfind(" won"); won != std::string::npos) words.erase(0, won);
  constexpr auto kWords = std::to_array<std::pair<std::string_view, Outcome>>(
      {{"time", Outcome::Time},
       {"resign", Outcome::Resignation},
       {"agree", Outcome::Agreement},
       {"repetition", Outcome::Repetition},
       {"50", Outcome::FiftyMoves},
       {"fifty", Outcome::FiftyMoves},
       {"insufficient", Outcome::InsufficientMaterial},
       {"unterminated", Outcome::Unfinished},
       {"abandon", Outcome::Other},
       {"adjudicat", Outcome::Other},
       {"infraction", Outcome::Other},
       {"forfeit", Outcome::Other},
       {"death", Outcome::Other},
       {"emergency", Outcome::Other}});
  for (const auto& [word, outcome] : kWords) {
    if (words.find(word) != std::string::npos) return outcome;
  }
  return std::nullopt;
}

}  // namespace

Outcome outcome_of(const CheckedGame& game) {
  if (game.ending == Ending::Checkmate) return Outcome::Checkmate;
  if (game.ending == Ending::Stalemate) return Outcome::Stalemate;
  if (game.ending == Ending::InsufficientMaterial) return Outcome::InsufficientMaterial;
  if (const std::optional<Outcome> stated = stated_outcome(game.written)) return *stated;
  const pgn::Result result = game.written.result();
  if (result == pgn::Result::WhiteWins || result == pgn::Result::BlackWins) {
    // Whoever loses before both have moved did not come.
    return game.moves.size() < 2 && game.start == Position::start() ? Outcome::Other
                                                                    : Outcome::Resignation;
  }
  if (game.ending == Ending::None)
    return result == pgn::Result::Draw ? Outcome::Agreement : Outcome::Unfinished;
  const bool repeats =
      game.ending == Ending::ThreefoldRepetition || game.ending == Ending::FivefoldRepetition;
  return repeats ? Outcome::Repetition : Outcome::FiftyMoves;
}

}  // namespace warpmate
