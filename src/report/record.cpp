#include "report/record.hpp"

#include <fmt/format.h>

#include <chrono>

#include "analysis/assess_moves.hpp"
#include "analysis/eval_book/eval_book.hpp"
#include "base/processor.hpp"
#include "game/facts/clocks.hpp"
#include "game/facts/outcome.hpp"
#include "game/facts/tags.hpp"
#include "game/facts/time_control.hpp"
#include "report/pgn/own_notes.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

void set_date(GameRecord& record, const std::optional<Date>& date) {
  if (!date) return;
  const int year = date->first / 10'000;
  const int month = date->first / 100 % 100;
  const int day = date->first % 100;
  record.year = year;
  if (date->first == date->last && (std::chrono::year(year) / month / day).ok())
    record.date = fmt::format("{}-{:02}-{:02}", year, month, day);
}

PlayerRecord player_record_of(const pgn::Game& game, Color color) {
  const std::string_view tag = color == Color::White ? "White" : "Black";
  return {known_tag(game, tag), game.tag_value(tag).value_or(""), rating_of(game, color)};
}

/// Where no search has marked the moves, their evals do. A search has consulted the book if it was
/// to.
void add_marks(GameRecord& record, bool uses_book) {
  for (MoveRecord& move : record.moves) {
    // A move with an eval missing has no judgement, and then any eval will do.
    const Judgement judgement = move.cost ? move.cost->judgement : Judgement::None;
    move.facts.mark =
        mark_of(judgement, move.eval_before.value_or(Eval{}), move.eval.value_or(Eval{}),
                move.before.side_to_move(),
                uses_book && embedded_eval_book().is_theory(move.before, move.move, judgement));
  }
}

/// Evals show neither a good move nor an error in doubt, so an earlier run's notes must.
void heed_earlier_marks(GameRecord& record, const CheckedGame& game) {
  const std::vector<std::optional<Mark>> earlier = earlier_marks(game);
  for (std::size_t ply = 0; ply < earlier.size(); ++ply) {
    Mark& mark = record.moves[ply].facts.mark;
    const bool was_praised = earlier[ply] == Mark::Good || earlier[ply] == Mark::Brilliant;
    mark = was_praised && !is_error(mark) ? *earlier[ply] : no_harsher_than(mark, earlier[ply]);
  }
}

std::string url_of(const GameRecord& record, const pgn::Game& game) {
  for (const std::string& text :
       {known_tag(game, "GameURL"), known_tag(game, "Link"), record.site}) {
    if (text.starts_with("https://") || text.starts_with("http://")) return text;
  }
  return "";
}

void set_moves(GameRecord& record, const CheckedGame& game, const Evals& evals,
               const SearchFacts& facts) {
  record.start = game.start;
  // Copying a record is quicker than clearing one.
  static const MoveRecord blank{};
  record.moves.assign(game.moves.size(), blank);
  Position position = game.start;
  for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
    MoveRecord& move = record.moves[ply];
    move.move = game.moves[ply];
    move.before = position;
    position = play(position, move.move);
    if (!facts.moves.empty()) move.facts = facts.moves[ply];
    if (ply < evals.size()) move.eval_before = evals[ply];
    if (ply + 1 < evals.size()) move.eval = evals[ply + 1];
  }
  record.puzzles = facts.puzzles;
  if (game.moves.empty()) return;
  if (game.ending == Ending::Checkmate) record.moves.back().eval.reset();
  if (game.start == Position::start() && record.moves.front().eval)
    record.moves.front().eval_before = kStartPositionEval;
}

void set_costs(GameRecord& record, const CheckedGame& game) {
  std::vector<AssessedMove*> moves;
  moves.reserve(record.moves.size());
  for (MoveRecord& move : record.moves) moves.push_back(&move);
  const GameAssessment assessment =
      assess_moves({moves, game.moves, game.end,
                    record.moves.empty() ? std::nullopt : record.moves.front().eval_before,
                    unjudged_moves(game, /*uses_its_evals=*/true)});
  record.middlegame_ply = assessment.middlegame_ply;
  record.endgame_ply = assessment.endgame_ply;
  record.turning_ply = assessment.turning_ply;
  record.performances = assessment.players;
}

void set_tags(GameRecord& record, const CheckedGame& game,
              const std::optional<TimeControl>& control) {
  const pgn::Game& written = game.written;
  record.site = known_tag(written, "Site");
  record.url = url_of(record, written);
  record.event = known_tag(written, "Event");
  set_date(record, date_of(written));
  record.players = {player_record_of(written, Color::White),
                    player_record_of(written, Color::Black)};
  record.speed = speed_of(written, control);
  if (control) {
    record.seconds = control->seconds;
    record.increment = control->increment;
  }
  record.outcome = outcome_of(game);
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
  SearchFacts facts{.moves = {}, .puzzles = notes.puzzles, .has_marks = true};
  facts.moves.reserve(notes.moves.size());
  for (const MoveNote& note : notes.moves) facts.moves.push_back(note.facts);
  return facts;
}

GameRecord record_of(const CheckedGame& game, std::uint64_t number, const Evals& evals,
                     const SearchFacts& facts, const OpeningNames& names, RecordParts parts) {
  GameRecord record;
  record.number = number;
  record.result = game.written.result();
  const bool needs_control = includes(parts, part::kTags) || includes(parts, part::kTimes);
  const std::optional<TimeControl> control =
      needs_control ? time_control_of(game.written) : std::nullopt;
  if (includes(parts, part::kTags)) set_tags(record, game, control);
  if (includes(parts, part::kOpening))
    record.opening = facts.opening ? *facts.opening : names.find(game);
  with_bit_instructions([&] { set_moves(record, game, evals, facts); });
  if (includes(parts, part::kTimes)) {
    const std::vector<MoveTimes> times = read_times(game, control);
    for (std::size_t ply = 0; ply < times.size(); ++ply) record.moves[ply].times = times[ply];
  }
  if (includes(parts, part::kCosts)) set_costs(record, game);
  if (includes(parts, part::kMarks)) {
    if (!facts.has_marks) add_marks(record, facts.moves.empty());
    if (facts.moves.empty()) heed_earlier_marks(record, game);
  }
  return record;
}

std::vector<MoveRemarks> remarks_of(const CheckedGame& game, const GameRecord& record) {
  std::forward_list<std::string> texts;
  MoveAnnotations annotations{texts};
  std::size_t next = 0;
  annotations.collect(game.written.tokens, next);
  std::vector<MoveRemarks> all{opening_remarks(annotations)};
  for (const MoveRecord& move : record.moves) {
    annotations.collect(game.written.tokens, ++next);
    const OwnNotes own = take_own_notes(annotations, move.before);
    all.push_back(own.remarks_on(move.move, annotations.commentary()));
    annotations.glyphs.clear();
  }
  return all;
}

std::string_view name_of(Judgement judgement) {
  static constexpr std::array<std::string_view, 4> kNames{"", "inaccuracy", "mistake", "blunder"};
  return kNames[static_cast<std::size_t>(judgement)];
}

std::string_view name_of(Mark mark) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"", "inaccuracy", "mistake", "blunder", "good", "brilliant", "book"});
  static_assert(kNames.size() == static_cast<std::size_t>(Mark::Book) + 1);
  return kNames[static_cast<std::size_t>(mark)];
}

std::string name_of(LineMotif motif) {
  static constexpr auto kNames = std::to_array<std::string_view>({"",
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
  const std::string_view name = kNames[static_cast<std::size_t>(motif.motif)];
  return motif.is_missed ? fmt::format("missed_{}", name) : std::string(name);
}

std::string name_of(const MoveFacts& facts) {
  return facts.motif == Motif::None ? std::string()
                                    : name_of(LineMotif{facts.motif, facts.is_missed});
}

}  // namespace warpmate
