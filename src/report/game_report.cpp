#include "report/game_report.hpp"

#include "game/tags.hpp"
#include "report/comment_commands.hpp"

namespace warpmate {

GameReport::GameReport(const CheckedGame& checked, std::uint64_t ordinal,
                       const SearchFacts& searched, const OpeningBook& book)
    : game(checked),
      number(ordinal),
      facts(searched),
      story(assess({game.start, game.moves, written_evals(game.written)})),
      opening(book.find(game)),
      outcome(outcome_of(game)),
      players{known_tag(game, "White"), known_tag(game, "Black")},
      ratings{rating_of(game.written, Color::White), rating_of(game.written, Color::Black)},
      clocks(game.moves.size()) {
  walk_main_line(game.written, [&](std::size_t plies, std::size_t at) {
    const pgn::Token& token = game.written.tokens[at];
    if (plies > 0 && token.kind == pgn::Token::Kind::Comment && !clocks[plies - 1])
      clocks[plies - 1] = read_clock(token.text);
  });
}

std::string known_tag(const CheckedGame& game, std::string_view name) {
  const std::string value = game.written.tag_value(name).value_or("");
  return value.find_first_not_of("?. ") == std::string::npos ? ""
                                                             : pgn::printable(pgn::trim(value));
}

std::string_view name_of(Judgement judgement) {
  constexpr std::array<std::string_view, 4> kNames{"", "inaccuracy", "mistake", "blunder"};
  return kNames[static_cast<std::size_t>(judgement)];
}

std::string name_of(const MoveFacts& facts) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"", "mate", "back_rank_mate", "hanging_piece", "fork", "pin", "skewer", "discovered_attack",
       "promotion", "material", "stalemate", "repetition"});
  static_assert(kNames.size() == static_cast<std::size_t>(Motif::Repetition) + 1);
  return std::string(facts.is_missed ? "missed_" : "")
      .append(kNames[static_cast<std::size_t>(facts.motif)]);
}

}  // namespace warpmate
