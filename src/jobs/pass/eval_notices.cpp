#include "jobs/pass/eval_notices.hpp"

#include <fmt/format.h>

#include <atomic>
#include <memory>

#include "game/facts/evals.hpp"

namespace warpmate {

Step eval_notices(Observer& observer) {
  const auto has_seen_match = std::make_shared<std::atomic<bool>>(false);
  const auto inspect = [has_seen_match](Entry& entry) {
    CheckedGame& game = entry.game;
    if (game.written.tokens.size() == game.moves.size()) return;
    if (!*has_seen_match && has_players_evals(game)) *has_seen_match = true;
    const std::string_view command = find_ambiguous_eval(game);
    if (command.empty()) return;
    add_finding(game, pgn::Code::AmbiguousEval, command,
                fmt::format("the comma in {} may be a decimal one or stand before a depth, so such "
                            "evals are not read; write pawns with a point",
                            pgn::excerpt(command)));
  };
  const auto end = [has_seen_match, &observer] {
    if (!*has_seen_match) return;
    observer.on_notice(
        "In engine matches the evals are the two players' own and cannot be compared, so those "
        "moves get no verdict; `warpmate annotate` without --keep-evals judges them");
  };
  return {.inspect = inspect, .end = end};
}

}  // namespace warpmate
