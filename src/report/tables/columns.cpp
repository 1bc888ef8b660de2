#include "report/tables/columns.hpp"

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <stdexcept>

#include "base/processor.hpp"
#include "pgn/lexer.hpp"
#include "warpmate/chess/movegen.hpp"
#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/san.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate {
namespace {

using column::Decimal;
using column::Integer;
using column::Number;
using column::Text;
using column::Word;
using part::kCosts;
using part::kEvals;
using part::kMarks;
using part::kNone;
using part::kOpening;
using part::kTags;
using part::kTimes;

constexpr std::array<std::string_view, 2> kColors{"white", "black"};
/// As python-chess numbers them, from 1.
constexpr std::array kPieceOrder{PieceType::Pawn, PieceType::Knight, PieceType::Bishop,
                                 PieceType::Rook, PieceType::Queen,  PieceType::King};

bool is_chess960_castling(Move move, const GameRecord& game) {
  return move.is_castling() && has_chess960_rights(game.start);
}

template <typename Value>
std::optional<Value> value_if(bool exists, Value value) {
  return exists ? std::optional(value) : std::nullopt;
}

template <typename Value>
std::optional<Value> cost_of(const MoveRow& row, Value MoveCost::* part) {
  return row.move.cost ? std::optional(*row.move.cost.*part) : std::nullopt;
}

std::size_t side_of(const MoveRow& row) { return index_of(row.move.before.side_to_move()); }

int count_legal_moves(const Position& position) {
  return with_bit_instructions(
      [&] { return MoveGenerator(Solo{}, position, MoveKinds::All).generate([](int, Move) {}); });
}

std::optional<double> gap_of(const MoveRow& row) {
  const std::vector<CandidateMove>& candidates = row.move.facts.candidates;
  if (candidates.size() < 2) return std::nullopt;
  return std::abs(win_percent(candidates[0].eval) - win_percent(candidates[1].eval));
}

std::string motifs_of(const MoveRow& row) {
  std::string names = name_of(row.move.facts);
  for (const LineMotif motif : row.move.facts.other_motifs) names += ' ' + name_of(motif);
  return names;
}

template <typename Row, typename GameOf>
void add_tags(Table<Row>& table, const TableOptions& options, GameOf game_of) {
  for (std::size_t i = 0; i < options.tags.size(); ++i) {
    const std::string& name = options.tags[i];
    if (!pgn::is_tag_name(name))
      throw std::invalid_argument(fmt::format("--column {}: expected the name of one tag", name));
    if (table.has_column(name))
      throw std::invalid_argument(fmt::format("--column {}: there is a column of that name", name));
    table.template add<column::TagValue>(
        name, [game_of, i](const Row& row) { return Text(game_of(row).tag_values[i]); }, kNone);
  }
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
  table.template add<Decimal>(
      prefix + "accuracy", [of](const Row& row) { return of(row).mean_accuracy(); }, kCosts);
  table.template add<Decimal>(
      prefix + "acpl", [of](const Row& row) { return of(row).acpl(); }, kCosts);
  table.template add<Integer>(prefix + "inaccuracies", count(&Performance::inaccuracies), kCosts);
  table.template add<Integer>(prefix + "mistakes", count(&Performance::mistakes), kCosts);
  table.template add<Integer>(prefix + "blunders", count(&Performance::blunders), kCosts);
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

}  // namespace

Table<MoveRow> make_move_table(const TableOptions& options) {
  using Row = const MoveRow&;
  using Unit = Eval::Unit;
  Table<MoveRow> table;
  table.add<Integer>("game", [](Row row) { return row.game.number; }, kNone);
  table.add<Integer>("ply", [](Row row) { return row.ply; }, kNone);
  table.add<Word>("color", [](Row row) { return kColors[side_of(row)]; }, kNone);
  table.add<Word>("fen", [](Row row) { return to_fen(row.move.before); }, kNone);
  table.add<Text>("san", [](Row row) { return to_san(row.move.before, row.move.move); }, kNone);
  table.add<Word>("uci", [](Row row) { return uci_of(row.move.move, row.game); }, kNone);
  table.add<Integer>(
      "cp", [](Row row) { return value_in(Unit::Centipawns, row.move.eval); }, kEvals);
  table.add<Integer>(
      "mate", [](Row row) { return value_in(Unit::MovesToMate, row.move.eval); }, kEvals);
  table.add<Decimal>(
      "win_percent",
      [](Row row) {
        return row.move.eval ? std::optional(win_percent(*row.move.eval)) : std::nullopt;
      },
      kEvals);
  table.add<Word>(
      "best",
      [](Row row) {
        return row.move.facts.best.is_null() ? "" : uci_of(row.move.facts.best, row.game);
      },
      kNone);
  table.add<Decimal>("loss", [](Row row) { return cost_of(row, &MoveCost::win_percent); }, kCosts);
  table.add<Integer>(
      "cp_loss", [](Row row) { return cost_of(row, &MoveCost::centipawns); }, kCosts);
  table.add<Decimal>("accuracy", [](Row row) { return cost_of(row, &MoveCost::accuracy); }, kCosts);
  table.add<Word>(
      "judgement",
      [](Row row) { return name_of(cost_of(row, &MoveCost::judgement).value_or(Judgement::None)); },
      kCosts);
  table.add<Word>("motif", [](Row row) { return name_of(row.move.facts); }, kNone);
  table.add<Word>("phase", [](Row row) { return name_of(row.move.phase); }, kCosts);
  table.add<Decimal>("clock", [](Row row) { return row.move.times.after; }, kTimes);
  table.add<Word>("mark", [](Row row) { return name_of(row.move.facts.mark); }, kMarks);
  table.add<Integer>(
      "cp_before", [](Row row) { return value_in(Unit::Centipawns, row.move.eval_before); },
      kEvals);
  table.add<Integer>(
      "mate_before", [](Row row) { return value_in(Unit::MovesToMate, row.move.eval_before); },
      kEvals);
  table.add<Integer>(
      "legal_moves", [](Row row) { return count_legal_moves(row.move.before); }, kNone);
  table.add<Text>(
      "player", [](Row row) { return Text(row.game.players[side_of(row)].name); }, kTags);
  table.add<Integer>(
      "rating", [](Row row) { return row.game.players[side_of(row)].rating; }, kTags);
  table.add<Integer>(
      "opponent_rating", [](Row row) { return row.game.players[1 - side_of(row)].rating; }, kTags);
  table.add<Decimal>("clock_before", [](Row row) { return row.move.times.before; }, kTimes);
  table.add<Decimal>("seconds_spent", [](Row row) { return row.move.times.spent; }, kTimes);
  if (options.lines > 0) {
    table.add<Integer>("played_rank", [](Row row) { return row.move.rank(); }, kNone);
    table.add<Decimal>("gap", gap_of, kNone);
  }
  table.add<Word>("motifs", motifs_of, kNone);
  add_tags(table, options, [](Row row) -> const GameRecord& { return row.game; });
  return table;
}

void add_board_columns(Table<MoveRow>& table) {
  using column::SmallInteger;
  using Row = const MoveRow&;
  const auto square = [](bool exists, Square place) {
    return value_if<std::int16_t>(exists, static_cast<std::int16_t>(place.index()));
  };
  table.add_packed<column::Bitboards>(
      "bitboards", [](Row row) { return bitboards_of(row.move.before); }, kNone);
  table.add_packed<std::uint64_t>(
      "castling", [](Row row) { return row.move.before.castling_rooks(); }, kNone);
  table.add_packed<SmallInteger>(
      "ep_square",
      [square](Row row) {
        const Position& position = row.move.before;
        return position.has_en_passant() ? square(true, position.en_passant_square())
                                         : std::nullopt;
      },
      kNone);
  table.add_packed<SmallInteger>(
      "from_square",
      [square](Row row) { return square(!row.move.move.is_null(), row.move.move.from()); }, kNone);
  table.add_packed<SmallInteger>(
      "to_square",
      [square](Row row) {
        const Move move = row.move.move;
        return square(!move.is_null(), uci_target(move, is_chess960_castling(move, row.game)));
      },
      kNone);
  table.add_packed<SmallInteger>(
      "promotion",
      [](Row row) -> SmallInteger {
        if (!row.move.move.is_promotion()) return std::nullopt;
        return std::ranges::find(kPieceOrder, row.move.move.promoted_to()) - kPieceOrder.begin() +
               1;
      },
      kNone);
  table.add_packed<Word>("result", [](Row row) { return name_of(row.game.result); }, kNone);
}

column::Bitboards bitboards_of(const Position& position) {
  column::Bitboards boards;
#pragma GCC unroll 6
  for (std::size_t i = 0; i < kPieceOrder.size(); ++i) {
    boards[i] = position.men(Color::White, kPieceOrder[i]);
    boards[kPieceOrder.size() + i] = position.men(Color::Black, kPieceOrder[i]);
  }
  return boards;
}

Table<GameRecord> make_game_table(const TableOptions& options) {
  using Row = const GameRecord&;
  Table<GameRecord> table;
  table.add<Integer>("game", [](Row game) { return game.number; }, kNone);
  table.add<Text>("site", [](Row game) { return Text(game.site); }, kTags);
  table.add<Text>("event", [](Row game) { return Text(game.event); }, kTags);
  table.add<Text>("date", [](Row game) { return Text(game.date); }, kTags);
  table.add<Integer>("year", [](Row game) { return game.year; }, kTags);
  table.add<Text>("white", [](Row game) { return Text(game.players[0].name); }, kTags);
  table.add<Text>("black", [](Row game) { return Text(game.players[1].name); }, kTags);
  table.add<Integer>("white_rating", [](Row game) { return game.players[0].rating; }, kTags);
  table.add<Integer>("black_rating", [](Row game) { return game.players[1].rating; }, kTags);
  table.add<Text>("speed", [](Row game) { return game.speed; }, kTags);
  table.add<Number>("seconds", [](Row game) { return game.seconds; }, kTags);
  table.add<Number>("increment", [](Row game) { return game.increment; }, kTags);
  table.add<Text>("result", [](Row game) { return name_of(game.result); }, kNone);
  table.add<Text>("outcome", [](Row game) { return name_of(game.outcome); }, kTags);
  table.add<Integer>("plies", [](Row game) { return game.moves.size(); }, kNone);
  table.add<Text>("eco", [](Row game) { return Text(game.opening.eco); }, kOpening);
  table.add<Text>("opening", [](Row game) { return Text(game.opening.name); }, kOpening);
  table.add<Integer>("theory_plies", [](Row game) { return game.opening.theory_plies; }, kOpening);
  table.add<Integer>("middlegame_ply", [](Row game) { return game.middlegame_ply; }, kCosts);
  table.add<Integer>("endgame_ply", [](Row game) { return game.endgame_ply; }, kCosts);
  table.add<Integer>("turning_ply", [](Row game) { return game.turning_ply; }, kCosts);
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
  add_tags(table, options, std::identity());
  return table;
}

Table<RankedPlayer> make_player_table(const TableOptions& options) {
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
  if (options.lines == 0) return table;
  const auto rate = [](bool is_known, std::int64_t Matches::* count) {
    return [is_known, count](Row row) {
      const Matches& matches = row.totals->matches;
      return is_known && matches.moves > 0
                 ? std::optional(100.0 * static_cast<double>(matches.*count) /
                                 static_cast<double>(matches.moves))
                 : std::nullopt;
    };
  };
  table.add<Decimal>("top1_match", rate(true, &Matches::first));
  table.add<Decimal>("top3_match", rate(options.lines >= 3, &Matches::first_three));
  return table;
}

Table<CandidateRow> make_candidate_table() {
  using Row = const CandidateRow&;
  using Unit = Eval::Unit;
  Table<CandidateRow> table;
  table.add<Integer>("game", [](Row row) { return row.played.game.number; });
  table.add<Integer>("ply", [](Row row) { return row.played.ply; });
  table.add<Integer>("rank", [](Row row) { return row.rank; });
  table.add<Text>("uci", [](Row row) { return uci_of(row.candidate().move, row.played.game); });
  table.add<Text>("san",
                  [](Row row) { return to_san(row.played.move.before, row.candidate().move); });
  table.add<Integer>("cp",
                     [](Row row) { return value_in(Unit::Centipawns, row.candidate().eval); });
  table.add<Integer>("mate",
                     [](Row row) { return value_in(Unit::MovesToMate, row.candidate().eval); });
  table.add<bool>("played", [](Row row) { return row.candidate().move == row.played.move.move; });
  return table;
}

std::string uci_of(Move move, const GameRecord& game) {
  return to_uci(move, is_chess960_castling(move, game));
}

}  // namespace warpmate
