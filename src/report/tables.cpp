#include "report/tables.hpp"

#include <algorithm>
#include <chrono>

#include "game/tags.hpp"
#include "warpmate/notation/san.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate {
namespace {

template <typename Value>
std::optional<Value> value_if(bool exists, Value value) {
  return exists ? std::optional(value) : std::nullopt;
}

void write_date(TableRow& row, const std::optional<Date>& date) {
  std::string day;
  if (date && date->first == date->last &&
      std::chrono::year_month_day(std::chrono::year(date->first / 10'000),
                                  std::chrono::month(date->first / 100 % 100),
                                  std::chrono::day(date->first % 100))
          .ok()) {
    day = std::to_string(date->first).insert(6, 1, '-').insert(4, 1, '-');
  }
  row.text("date", day);
  row.integer("year", date ? std::optional(date->first / 10'000) : std::nullopt);
}

void write_eval(TableRow& row, const std::optional<Eval>& known) {
  const Eval eval = known.value_or(Eval{});
  row.integer("cp", value_if(known && !eval.is_mate(), eval.value));
  row.integer("mate", value_if(eval.is_mate(), eval.value));
  row.decimal("win_percent", known ? std::optional(win_percent(eval)) : std::nullopt);
}

void write_cost(TableRow& row, const std::optional<MoveCost>& known) {
  const MoveCost cost = known.value_or(MoveCost{});
  row.decimal("loss", value_if(known.has_value(), cost.win_percent));
  row.integer("cp_loss", value_if(known.has_value(), cost.centipawns));
  row.decimal("accuracy", value_if(known.has_value(), cost.accuracy));
  row.text("judgement", name_of(cost.judgement));
}

/// By the names that Lichess gives them.
std::string themes_of(const Puzzle& puzzle, Phase phase) {
  constexpr Score kCrushing = 600;
  constexpr auto kMotifs =
      std::to_array<std::string_view>({"", "", "backRankMate", "hangingPiece", "fork", "pin",
                                       "skewer", "discoveredAttack", "promotion", "", "", ""});
  constexpr auto kLengths =
      std::to_array<std::string_view>({"oneMove", "short", "long", "veryLong"});
  const std::size_t moves = puzzle.moves.size() / 2;
  std::vector<std::string> themes{std::string(kMotifs[static_cast<std::size_t>(puzzle.motif)]),
                                  std::string(kLengths[std::min(moves, kLengths.size()) - 1]),
                                  std::string(kPhaseNames[static_cast<std::size_t>(phase)])};
  if (puzzle.motif == Motif::Mate || puzzle.motif == Motif::BackRankMate) {
    themes.insert(themes.end(), {"mate", "mateIn" + std::to_string(moves)});
  } else {
    themes.emplace_back(puzzle.score >= kCrushing ? "crushing" : "advantage");
  }
  std::ranges::sort(themes);
  std::string text;
  for (const std::string& theme : themes) text.append(text.empty() ? "" : " ").append(theme);
  return text;
}

/// "Sicilian_Defense Sicilian_Defense_Najdorf_Variation"
std::string opening_tags(std::string name) {
  name.erase(std::min(name.find(','), name.size()));
  std::ranges::replace(name, ' ', '_');
  const std::size_t colon = name.find(':');
  if (colon != std::string::npos) name = name.substr(0, colon) + ' ' + name;
  std::erase_if(name, [](char c) { return c == ':' || c == '\'' || c == '.'; });
  return name;
}

}  // namespace

void write_performance(TableRow& row, const Performance& performance) {
  row.decimal("accuracy", performance.mean_accuracy());
  row.decimal("acpl", performance.acpl());
  row.integer("inaccuracies", value_if(performance.moves > 0, performance.inaccuracies));
  row.integer("mistakes", value_if(performance.moves > 0, performance.mistakes));
  row.integer("blunders", value_if(performance.moves > 0, performance.blunders));
}

void write_move_rows(std::string& out, RowFormat format, const GameReport& report) {
  const bool is_chess960 = has_chess960_rights(report.game.start);
  for (std::size_t ply = 0; ply < report.story.moves.size(); ++ply) {
    const AssessedMove& told = report.story.moves[ply];
    const Color mover = told.before.side_to_move();
    const MoveFacts facts = report.facts.moves.empty() ? MoveFacts{} : report.facts.moves[ply];
    TableRow row(out, format);
    row.integer("game", report.number);
    row.integer("ply", ply + 1);
    row.text("color", mover == Color::White ? "white" : "black");
    row.text("fen", to_fen(told.before));
    row.text("san", to_san(told.before, report.game.moves[ply]));
    row.text("uci", to_uci(report.game.moves[ply], is_chess960));
    write_eval(row, told.eval);
    row.text("best", facts.best.is_null() ? "" : to_uci(facts.best, is_chess960));
    write_cost(row, told.cost);
    row.text("motif", name_of(facts));
    row.text("phase", kPhaseNames[static_cast<std::size_t>(told.phase)]);
    row.decimal("clock", report.clocks[ply]);
    row.end();
  }
}

void write_game_row(std::string& out, RowFormat format, const GameReport& report) {
  constexpr std::array<std::array<std::string_view, 4>, 2> kPrefixes{
      {{"white_", "white_opening_", "white_middlegame_", "white_endgame_"},
       {"black_", "black_opening_", "black_middlegame_", "black_endgame_"}}};
  const pgn::Game& written = report.game.written;
  const std::optional<TimeControl> control = time_control_of(written);
  TableRow row(out, format);
  row.integer("game", report.number);
  row.text("site", known_tag(report.game, "Site"));
  row.text("event", known_tag(report.game, "Event"));
  write_date(row, date_of(written));
  row.text("white", report.players[0]);
  row.text("black", report.players[1]);
  row.integer("white_rating", report.ratings[0]);
  row.integer("black_rating", report.ratings[1]);
  row.text("speed", speed_of(written));
  row.integer("seconds", control ? std::optional(control->seconds) : std::nullopt);
  row.integer("increment", control ? std::optional(control->increment) : std::nullopt);
  row.text("result", name_of(written.result()));
  row.text("outcome", name_of(report.outcome));
  row.integer("plies", report.game.moves.size());
  row.text("eco", report.opening.eco);
  row.text("opening", report.opening.name);
  row.integer("theory_plies", report.opening.theory_plies);
  row.integer("middlegame_ply", report.story.middlegame_ply);
  row.integer("endgame_ply", report.story.endgame_ply);
  row.integer("turning_ply", report.story.turning_ply);
  for (std::size_t part = 0; part < kPrefixes[0].size(); ++part) {
    for (std::size_t side = 0; side < 2; ++side) {
      row.set_prefix(kPrefixes[side][part]);
      write_performance(row, report.story.players[side][part]);
    }
  }
  row.end();
}

void write_puzzle_rows(std::string& out, RowFormat format, const GameReport& report) {
  for (const Puzzle& puzzle : report.facts.puzzles) {
    const AssessedMove& error = report.story.moves[puzzle.ply];
    std::string moves;
    for (const Move move : puzzle.moves)
      moves.append(moves.empty() ? "" : " ")
          .append(to_uci(move, has_chess960_rights(report.game.start)));
    const std::string ply = std::to_string(puzzle.ply + 1);
    const std::string site = known_tag(report.game, "Site");
    TableRow row(out, format);
    row.text("PuzzleId",
             std::string("g").append(std::to_string(report.number)).append("p").append(ply));
    row.text("FEN", to_fen(error.before));
    row.text("Moves", moves);
    for (const std::string_view name : {"Rating", "RatingDeviation", "Popularity", "NbPlays"})
      row.integer(name, std::nullopt);
    row.text("Themes", themes_of(puzzle, error.phase));
    row.text("GameUrl", site.starts_with("http") ? std::string(site).append("#").append(ply) : "");
    row.text("OpeningTags", error.phase == Phase::Opening ? opening_tags(report.opening.name) : "");
    row.end();
  }
}

std::string header_of(RowWriter writer) {
  // Any game with one row in each table will do.
  CheckedGame game;
  game.record.text = "1. e4 *";
  check(game);
  const SearchFacts facts{{}, {{0, {Move{}, Move{}}, Motif::None, 0}}};
  std::string header;
  writer(header, RowFormat::CsvHeader, GameReport(game, 0, facts, OpeningBook({})));
  return header;
}

}  // namespace warpmate
