#include "report/record.hpp"

#include <fmt/format.h>

#include <chrono>

#include "analysis/eval_book.hpp"
#include "game/clocks.hpp"
#include "game/commands.hpp"
#include "game/outcome.hpp"
#include "game/tags.hpp"
#include "game/time_control.hpp"

namespace warpmate {
namespace {

using Kind = pgn::Token::Kind;

void set_date(GameRecord& record, const std::optional<Date>& date) {
  if (!date) return;
  const int year = date->first / 10'000;
  const int month = date->first / 100 % 100;
  const int day = date->first % 100;
  record.year = year;
  if (date->first == date->last && (std::chrono::year(year) / month / day).ok())
    record.date = fmt::format("{}-{:02}-{:02}", year, month, day);
}

PlayerRecord player_of(const pgn::Game& game, Color color) {
  const std::string_view tag = color == Color::White ? "White" : "Black";
  return {known_tag(game, tag), game.tag_value(tag).value_or(""), rating_of(game, color)};
}

/// Where no search has marked a move, its evals do. A search has consulted the book if it was to.
void add_marks(GameRecord& record, const Evals& evals, bool uses_book) {
  // A move with an eval missing has no judgement, and then any eval will do.
  Eval before = evals.empty() ? Eval{} : evals.front().value_or(Eval{});
  if (record.start == Position::start()) before = kStartPositionEval;
  for (MoveRecord& move : record.moves) {
    if (move.facts.mark == Mark::None) {
      move.facts.mark = mark_of(move.cost ? move.cost->judgement : Judgement::None, before,
                                move.eval.value_or(Eval{}), move.before.side_to_move(),
                                uses_book && embedded_book().is_theory(move.before, move.move));
    }
    before = move.eval.value_or(Eval{});
  }
}

void set_moves(GameRecord& record, const CheckedGame& game, const Evals& evals,
               const SearchFacts& facts) {
  const GameAssessment assessment = assess({game.start, game.moves, evals});
  const auto clocks = read_clocks(
      game.written, game.moves.size(),
      record.seconds ? std::optional(*record.seconds + *record.increment) : std::nullopt);
  record.start = game.start;
  record.moves.reserve(game.moves.size());
  for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
    record.moves.push_back({assessment.moves[ply], game.moves[ply],
                            facts.moves.empty() ? MoveFacts{} : facts.moves[ply], clocks[ply]});
  }
  add_marks(record, evals, facts.moves.empty());
  record.middlegame_ply = assessment.middlegame_ply;
  record.endgame_ply = assessment.endgame_ply;
  record.turning_ply = assessment.turning_ply;
  record.performances = assessment.players;
  record.puzzles = facts.puzzles;
}

/// The moves of the variation that opens at `open`, up to its first variation.
std::vector<Move> leading_moves(const std::vector<pgn::Token>& tokens, std::size_t open) {
  std::vector<Move> line;
  for (std::size_t at = open + 1; tokens[at].kind != Kind::Open && tokens[at].kind != Kind::Close;
       ++at) {
    if (tokens[at].kind == Kind::Move) line.push_back(Move::from_bits(tokens[at].move));
  }
  return line;
}

/// An error's line is its first variation, unless a later one begins with the best move.
void offer_line(MoveRemarks& remarks, const MoveRecord& move, std::vector<Move> line) {
  if (!move.cost || move.cost->judgement == Judgement::None || line.empty()) return;
  const Move best = move.facts.best;
  if (remarks.line.empty() || (line.front() == best && remarks.line.front() != best))
    remarks.line = std::move(line);
}

}  // namespace

Evals evals_of(const GameNotes& notes) {
  Evals evals;
  evals.reserve(notes.moves.size() + 1);
  evals.push_back(notes.start_eval);
  for (const MoveNote& note : notes.moves) evals.push_back(note.eval);
  return evals;
}

SearchFacts facts_of(const GameNotes& notes) {
  SearchFacts facts{{}, notes.puzzles};
  facts.moves.reserve(notes.moves.size());
  for (const MoveNote& note : notes.moves) facts.moves.push_back(note.facts);
  return facts;
}

GameRecord record_of(const CheckedGame& game, std::uint64_t number, const Evals& evals,
                     const SearchFacts& facts, const OpeningBook& book) {
  const pgn::Game& written = game.written;
  GameRecord record;
  record.number = number;
  record.site = known_tag(written, "Site");
  record.event = known_tag(written, "Event");
  set_date(record, date_of(written));
  record.players = {player_of(written, Color::White), player_of(written, Color::Black)};
  const std::optional<TimeControl> control = time_control_of(written);
  record.speed = speed_of(written, control);
  if (control) {
    record.seconds = control->seconds;
    record.increment = control->increment;
  }
  record.result = written.result();
  record.outcome = outcome_of(game);
  record.opening = book.find(game);
  set_moves(record, game, evals, facts);
  return record;
}

std::vector<MoveRemarks> remarks_of(const CheckedGame& game, const GameRecord& record) {
  std::vector<MoveRemarks> all(record.moves.size() + 1);
  const std::vector<pgn::Token>& tokens = game.written.tokens;
  walk_main_line(game.written, [&](std::size_t plies, std::size_t at) {
    const pgn::Token& token = tokens[at];
    MoveRemarks& remarks = all[plies];
    if (token.kind == Kind::Glyph && remarks.glyph == 0 && pgn::judges_move(token.glyph))
      remarks.glyph = token.glyph;
    if (token.kind == Kind::Comment) append_words(remarks.comment, words_of(token.text));
    if (token.kind == Kind::Open)
      offer_line(remarks, record.moves[plies - 1], leading_moves(tokens, at));
  });
  return all;
}

std::string_view name_of(Judgement judgement) {
  constexpr std::array<std::string_view, 4> kNames{"", "inaccuracy", "mistake", "blunder"};
  return kNames[static_cast<std::size_t>(judgement)];
}

std::string_view name_of(Mark mark) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"", "inaccuracy", "mistake", "blunder", "good", "brilliant", "book"});
  static_assert(kNames.size() == static_cast<std::size_t>(Mark::Book) + 1);
  return kNames[static_cast<std::size_t>(mark)];
}

std::string name_of(const MoveFacts& facts) {
  constexpr auto kNames = std::to_array<std::string_view>({"",
                                                           "mate",
                                                           "back_rank_mate",
                                                           "hanging_piece",
                                                           "fork",
                                                           "pin",
                                                           "skewer",
                                                           "discovered_attack",
                                                           "promotion",
                                                           "material",
                                                           "stalemate",
                                                           "repetition",
                                                           "double_attack",
                                                           "trapped_piece",
                                                           "removed_defender",
                                                           "overloaded_defender",
                                                           "ignored_threat",
                                                           "king_attack",
                                                           "passed_pawn",
                                                           "bad_trade",
                                                           "drawn_ending",
                                                           "threat",
                                                           "pawn_structure",
                                                           "centre",
                                                           "activity"});
  static_assert(kNames.size() == static_cast<std::size_t>(Motif::Activity) + 1);
  const std::string_view name = kNames[static_cast<std::size_t>(facts.motif)];
  return facts.is_missed ? fmt::format("missed_{}", name) : std::string(name);
}

}  // namespace warpmate
