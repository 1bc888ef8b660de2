#include "report/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/san.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate {
namespace {

using column::Decimal;
using column::Integer;
using column::Number;
using column::Text;

constexpr std::array<std::string_view, 2> kColors{"white", "black"};

template <typename Value>
std::optional<Value> value_if(bool exists, Value value) {
  return exists ? std::optional(value) : std::nullopt;
}

template <typename Value>
std::optional<Value> cost_of(const MoveRow& row, Value MoveCost::* part) {
  return row.move.cost ? std::optional(*row.move.cost.*part) : std::nullopt;
}

std::string uci_of(Move move, const GameRecord& game) {
  return to_uci(move, move.is_castling() && has_chess960_rights(game.start));
}

std::string_view name_of(Phase phase) { return kPhaseNames[static_cast<std::size_t>(phase)]; }

Table<MoveRow> make_move_table() {
  using Row = const MoveRow&;
  const auto eval_in = [](Eval::Unit unit) {
    return [unit](Row row) {
      return row.move.eval ? value_if(row.move.eval->unit == unit, row.move.eval->value)
                           : std::nullopt;
    };
  };
  Table<MoveRow> table;
  table.add<Integer>("game", [](Row row) { return row.game.number; });
  table.add<Integer>("ply", [](Row row) { return row.ply; });
  table.add<Text>("color",
                  [](Row row) { return kColors[index_of(row.move.before.side_to_move())]; });
  table.add<Text>("fen", [](Row row) { return to_fen(row.move.before); });
  table.add<Text>("san", [](Row row) { return to_san(row.move.before, row.move.move); });
  table.add<Text>("uci", [](Row row) { return uci_of(row.move.move, row.game); });
  table.add<Integer>("cp", eval_in(Eval::Unit::Centipawns));
  table.add<Integer>("mate", eval_in(Eval::Unit::MovesToMate));
  table.add<Decimal>("win_percent", [](Row row) {
    return row.move.eval ? std::optional(win_percent(*row.move.eval)) : std::nullopt;
  });
  table.add<Text>("best", [](Row row) {
    return row.move.facts.best.is_null() ? "" : uci_of(row.move.facts.best, row.game);
  });
  table.add<Decimal>("loss", [](Row row) { return cost_of(row, &MoveCost::win_percent); });
  table.add<Integer>("cp_loss", [](Row row) { return cost_of(row, &MoveCost::centipawns); });
  table.add<Decimal>("accuracy", [](Row row) { return cost_of(row, &MoveCost::accuracy); });
  table.add<Text>("judgement", [](Row row) {
    return name_of(cost_of(row, &MoveCost::judgement).value_or(Judgement::None));
  });
  table.add<Text>("motif", [](Row row) { return name_of(row.move.facts); });
  table.add<Text>("phase", [](Row row) { return name_of(row.move.phase); });
  table.add<Decimal>("clock", [](Row row) { return row.move.clock; });
  table.add<Text>("mark", [](Row row) { return name_of(row.move.facts.mark); });
  return table;
}

/// Accuracy, ACPL and the counts of errors, of the Performance that `of(row)` gives.
template <typename Row, typename Of>
void add_performance(Table<Row>& table, const std::string& prefix, Of of) {
  const auto count = [of](std::int64_t Performance::* errors) {
    return [of, errors](const Row& row) {
      const Performance& performance = of(row);
      return value_if(performance.moves > 0, performance.*errors);
    };
  };
  table.template add<Decimal>(prefix + "accuracy",
                              [of](const Row& row) { return of(row).mean_accuracy(); });
  table.template add<Decimal>(prefix + "acpl", [of](const Row& row) { return of(row).acpl(); });
  table.template add<Integer>(prefix + "inaccuracies", count(&Performance::inaccuracies));
  table.template add<Integer>(prefix + "mistakes", count(&Performance::mistakes));
  table.template add<Integer>(prefix + "blunders", count(&Performance::blunders));
}

Table<GameRecord> make_game_table() {
  using Row = const GameRecord&;
  Table<GameRecord> table;
  table.add<Integer>("game", [](Row game) { return game.number; });
  table.add<Text>("site", [](Row game) { return Text(game.site); });
  table.add<Text>("event", [](Row game) { return Text(game.event); });
  table.add<Text>("date", [](Row game) { return Text(game.date); });
  table.add<Integer>("year", [](Row game) { return game.year; });
  table.add<Text>("white", [](Row game) { return Text(game.players[0].name); });
  table.add<Text>("black", [](Row game) { return Text(game.players[1].name); });
  table.add<Integer>("white_rating", [](Row game) { return game.players[0].rating; });
  table.add<Integer>("black_rating", [](Row game) { return game.players[1].rating; });
  table.add<Text>("speed", [](Row game) { return game.speed; });
  table.add<Number>("seconds", [](Row game) { return game.seconds; });
  table.add<Number>("increment", [](Row game) { return game.increment; });
  table.add<Text>("result", [](Row game) { return name_of(game.result); });
  table.add<Text>("outcome", [](Row game) { return name_of(game.outcome); });
  table.add<Integer>("plies", [](Row game) { return game.moves.size(); });
  table.add<Text>("eco", [](Row game) { return Text(game.opening.eco); });
  table.add<Text>("opening", [](Row game) { return Text(game.opening.name); });
  table.add<Integer>("theory_plies", [](Row game) { return game.opening.theory_plies; });
  table.add<Integer>("middlegame_ply", [](Row game) { return game.middlegame_ply; });
  table.add<Integer>("endgame_ply", [](Row game) { return game.endgame_ply; });
  table.add<Integer>("turning_ply", [](Row game) { return game.turning_ply; });
  for (std::size_t part = 0; part < std::tuple_size_v<Performances>; ++part) {
    for (std::size_t side = 0; side < 2; ++side) {
      const std::string prefix = part == 0
                                     ? fmt::format("{}_", kColors[side])
                                     : fmt::format("{}_{}_", kColors[side], kPhaseNames[part - 1]);
      add_performance(table, prefix, [side, part](Row game) -> const Performance& {
        return game.performances[side][part];
      });
    }
  }
  return table;
}

/// Empty where Lichess has no theme that means the same.
std::string_view theme_of(Motif motif) {
  using enum Motif;
  constexpr auto kThemes =
      std::to_array<std::pair<Motif, std::string_view>>({{BackRankMate, "backRankMate"},
                                                         {HangingPiece, "hangingPiece"},
                                                         {Fork, "fork"},
                                                         {Pin, "pin"},
                                                         {Skewer, "skewer"},
                                                         {DiscoveredAttack, "discoveredAttack"},
                                                         {Promotion, "promotion"},
                                                         {TrappedPiece, "trappedPiece"},
                                                         {OverloadedDefender, "deflection"}});
  const auto* const found = std::ranges::find(kThemes, motif, [](auto pair) { return pair.first; });
  return found == kThemes.end() ? "" : found->second;
}

/// By the names that Lichess gives them.
std::string themes_of(const PuzzleRow& row) {
  constexpr Score kCrushing = 600;
  constexpr auto kLengths =
      std::to_array<std::string_view>({"oneMove", "short", "long", "veryLong"});
  const Puzzle& puzzle = row.puzzle;
  const std::size_t moves = puzzle.moves.size() / 2;
  const std::string mate_in_moves = fmt::format("mateIn{}", moves);
  std::vector<std::string_view> themes{theme_of(puzzle.motif),
                                       kLengths[std::min(moves, kLengths.size()) - 1],
                                       name_of(row.error().phase)};
  if (puzzle.motif == Motif::Mate || puzzle.motif == Motif::BackRankMate) {
    themes.insert(themes.end(), {"mate", mate_in_moves});
  } else {
    themes.emplace_back(puzzle.score >= kCrushing ? "crushing" : "advantage");
  }
  std::erase(themes, "");
  std::ranges::sort(themes);
  return fmt::to_string(fmt::join(themes, " "));
}

/// "Sicilian_Defense Sicilian_Defense_Najdorf_Variation"
std::string opening_tags(std::string name) {
  name.erase(std::min(name.find(','), name.size()));
  std::ranges::replace(name, ' ', '_');
  const std::size_t colon = name.find(':');
  if (colon != std::string::npos) name = fmt::format("{} {}", name.substr(0, colon), name);
  std::erase_if(name, [](char c) { return c == ':' || c == '\'' || c == '.'; });
  return name;
}

Table<PuzzleRow> make_puzzle_table() {
  using Row = const PuzzleRow&;
  Table<PuzzleRow> table;
  table.add<Text>("PuzzleId", [](Row row) {
    return fmt::format("g{}p{}", row.game.number, row.puzzle.ply + 1);
  });
  table.add<Text>("FEN", [](Row row) { return to_fen(row.error().before); });
  table.add<Text>("Moves", [](Row row) {
    std::vector<std::string> moves;
    moves.reserve(row.puzzle.moves.size());
    for (const Move move : row.puzzle.moves) moves.push_back(uci_of(move, row.game));
    return fmt::to_string(fmt::join(moves, " "));
  });
  for (const char* const name : {"Rating", "RatingDeviation", "Popularity", "NbPlays"})
    table.add<Integer>(name, [](Row /*row*/) { return std::nullopt; });
  table.add<Text>("Themes", themes_of);
  table.add<Text>("GameUrl", [](Row row) {
    const std::string& site = row.game.site;
    return site.starts_with("http") ? fmt::format("{}#{}", site, row.puzzle.ply + 1) : "";
  });
  table.add<Text>("OpeningTags", [](Row row) {
    return row.error().phase == Phase::Opening ? opening_tags(row.game.opening.name) : "";
  });
  return table;
}

/// The colours that a group of a player's columns counts, from `first` to `last`.
struct Sides {
  std::size_t first, last;
};

void add_results(Table<RankedPlayer>& table, const std::string& prefix, Sides sides) {
  using pgn::Result;
  const auto count = [sides](Result as_white, Result as_black) {
    return [sides, results = std::array{as_white, as_black}](const RankedPlayer& player) {
      std::int64_t sum = 0;
      for (std::size_t side = sides.first; side <= sides.last; ++side)
        sum += player.totals->results[side][static_cast<std::size_t>(results[side])];
      return sum;
    };
  };
  table.add<Integer>(prefix + "games", [sides](const RankedPlayer& player) {
    return sides.first == sides.last ? sum_of(player.totals->results[sides.first])
                                     : player.totals->games();
  });
  table.add<Integer>(prefix + "wins", count(Result::WhiteWins, Result::BlackWins));
  table.add<Integer>(prefix + "draws", count(Result::Draw, Result::Draw));
  table.add<Integer>(prefix + "losses", count(Result::BlackWins, Result::WhiteWins));
}

template <typename Of>
void add_moves(Table<RankedPlayer>& table, const std::string& prefix, Of of) {
  table.add<Integer>(prefix + "moves", [of](const RankedPlayer& row) { return of(row).moves; });
  add_performance(table, prefix, of);
}

Table<RankedPlayer> make_player_table() {
  using Row = const RankedPlayer&;
  Table<RankedPlayer> table;
  table.add<Text>("player", [](Row row) { return row.name; });
  table.add<Integer>("rating", [](Row row) { return row.totals->mean_rating(); });
  add_results(table, "", {0, 1});
  add_moves(table, "", [](Row row) {
    return Performance(Performance(row.totals->by_color[0]) += row.totals->by_color[1]);
  });
  for (std::size_t side = 0; side < 2; ++side) {
    const std::string prefix = fmt::format("{}_", kColors[side]);
    add_results(table, prefix, {side, side});
    add_moves(table, prefix, [side](Row row) { return row.totals->by_color[side]; });
  }
  for (std::size_t phase = 0; phase < kPhaseNames.size(); ++phase) {
    add_moves(table, fmt::format("{}_", kPhaseNames[phase]),
              [phase](Row row) { return row.totals->by_phase[phase]; });
  }
  return table;
}

}  // namespace

const Table<MoveRow>& move_table() {
  static const Table<MoveRow> table = make_move_table();
  return table;
}

const Table<GameRecord>& game_table() {
  static const Table<GameRecord> table = make_game_table();
  return table;
}

const Table<PuzzleRow>& puzzle_table() {
  static const Table<PuzzleRow> table = make_puzzle_table();
  return table;
}

const Table<RankedPlayer>& player_table() {
  static const Table<RankedPlayer> table = make_player_table();
  return table;
}

void write_move_rows(std::string& out, RowFormat format, const GameRecord& game) {
  const std::size_t usual_row_bytes = format == RowFormat::Csv ? 140 : 320;
  out.reserve(out.size() + usual_row_bytes * game.moves.size());
  const Table<MoveRow>& table = move_table();
  for (std::size_t ply = 0; ply < game.moves.size(); ++ply)
    table.write_row(out, format, {game, game.moves[ply], ply + 1});
}

std::string position_to_solve(const PuzzleRow& row) {
  std::string fen = to_fen(play(row.error().before, row.error().move));
  return fen.erase(fen.rfind(' ', fen.rfind(' ') - 1));
}

}  // namespace warpmate
