#include "report/tables/puzzles.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "notation/names.hpp"
#include "pgn/writer.hpp"
#include "report/tables/columns.hpp"
#include "warpmate/chess/endings.hpp"
#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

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
  constexpr Score kAdvantage = 200;
  constexpr Score kCrushing = 600;
  constexpr auto kLengths =
      std::to_array<std::string_view>({"oneMove", "short", "long", "veryLong"});
  const Puzzle& puzzle = row.puzzle;
  const std::size_t moves = puzzle.moves.size() / 2;
  const std::string mate_in_moves = fmt::format("mateIn{}", moves);
  std::vector<std::string_view> themes{theme_of(puzzle.motif),
                                       kLengths[std::min(moves, kLengths.size()) - 1],
                                       name_of(row.lead_up().phase)};
  if (row.mate_length()) {
    themes.insert(themes.end(), {"mate", mate_in_moves});
  } else if (puzzle.score < kAdvantage) {
    themes.emplace_back(puzzle.score > -kAdvantage ? "equality" : "defensiveMove");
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

std::string id_of(const PuzzleRow& row) {
  return fmt::format("g{}p{}", row.game.number, row.puzzle.ply + 1);
}

std::string link_of(const PuzzleRow& row) {
  return row.game.url.empty() ? "" : fmt::format("{}#{}", row.game.url, row.puzzle.ply + 1);
}

std::string uci_list(std::span<const Move> moves, const GameRecord& game) {
  std::vector<std::string> words;
  words.reserve(moves.size());
  for (const Move move : moves) words.push_back(uci_of(move, game));
  return fmt::to_string(fmt::join(words, " "));
}

void write_puzzle_tags(std::string& out, const PuzzleRow& row) {
  const GameRecord& game = row.game;
  const Position position = row.position();
  std::string date = game.date.empty() ? "????.??.??" : game.date;
  std::ranges::replace(date, '-', '.');
  std::vector<std::pair<std::string_view, std::string>> values{
      {"Event", "Puzzle " + id_of(row)},
      {"Site", game.url.empty() ? game.site : link_of(row)},
      {"Date", date},
      {"White", game.players[0].name},
      {"Black", game.players[1].name},
      {"SetUp", "1"},
      {"FEN", to_fen(position)},
      {"Themes", themes_of(row)},
      // With these, a Lichess study faces the solver and hides the solution.
      {"Orientation", position.side_to_move() == Color::White ? "white" : "black"},
      {"ChapterMode", "gamebook"}};
  if (has_chess960_rights(game.start)) values.emplace_back("Variant", "Chess960");
  std::vector<pgn::Tag> tags;
  tags.reserve(values.size());
  for (auto& [name, value] : values)
    tags.push_back({name, value = value.empty() ? "?" : pgn::escaped_value(value)});
  pgn::write_tags(out, tags, pgn::Result::Unknown);
}

std::string task_of(const PuzzleRow& row) {
  const Position position = row.position();
  const std::string_view solver = color_name(position.side_to_move());
  const std::string mate = row.mate_length() ? fmt::format("mate in {}", *row.mate_length()) : "";
  if (!row.game.student)
    return fmt::format("{} to move and {}.", solver, mate.empty() ? "win" : mate);
  return fmt::format("{} played {}. Find a {}.", solver,
                     to_san(position, row.game.moves[row.puzzle.ply + 1].move),
                     mate.empty() ? "better move" : mate);
}

}  // namespace

Position PuzzleRow::position(std::size_t place) const {
  Position position = lead_up().before;
  for (const Move move : std::span(puzzle.moves).first(place)) position = position.after(move);
  return position;
}

std::vector<Move> PuzzleRow::answers(std::size_t place) const {
  std::vector<Move> moves{puzzle.moves[place]};
  if (place == 1) {
    moves.insert(moves.end(), puzzle.alternatives.begin(), puzzle.alternatives.end());
    return moves;
  }
  // At the end of a solution, any mate will do.
  const Position before = position(place);
  for (const Move move : MoveList(before)) {
    if (move != moves.front() && ending_of(before.after(move)) == Ending::Checkmate)
      moves.push_back(move);
  }
  return moves;
}

std::optional<std::size_t> PuzzleRow::mate_length() const {
  if (ending_of(position(puzzle.moves.size())) != Ending::Checkmate) return std::nullopt;
  return puzzle.moves.size() / 2;
}

Table<PuzzleRow> make_puzzle_table() {
  using column::Integer;
  using column::Text;
  using Row = const PuzzleRow&;
  Table<PuzzleRow> table;
  table.add<Text>("PuzzleId", id_of);
  table.add<Text>("FEN", [](Row row) { return to_fen(row.lead_up().before); });
  table.add<Text>("Moves", [](Row row) { return uci_list(row.puzzle.moves, row.game); });
  for (const char* const name : {"Rating", "RatingDeviation", "Popularity", "NbPlays"})
    table.add<Integer>(name, [](Row /*row*/) { return std::nullopt; });
  table.add<Text>("Themes", themes_of);
  table.add<Text>("GameUrl", link_of);
  table.add<Text>("OpeningTags", [](Row row) {
    return row.lead_up().phase == Phase::Opening ? opening_tags(row.game.opening.name) : "";
  });
  table.add<Text>("Alternatives",
                  [](Row row) { return uci_list(row.puzzle.alternatives, row.game); });
  return table;
}

void write_puzzle_game(std::string& out, const PuzzleRow& row) {
  write_puzzle_tags(out, row);
  pgn::MovetextWriter movetext(out);
  Position position = row.position();
  const auto write = [&](Move move) {
    movetext.move(position.move_number(), position.side_to_move() == Color::White,
                  to_san(position, move));
  };
  movetext.comment(pgn::wrapped_comment(task_of(row)));
  for (std::size_t at = 1; at < row.puzzle.moves.size(); ++at) {
    write(row.puzzle.moves[at]);
    for (const Move move : at % 2 == 1 ? row.answers(at) : std::vector<Move>()) {
      if (move == row.puzzle.moves[at]) continue;
      movetext.open_variation();
      write(move);
      movetext.comment(pgn::wrapped_comment("Also correct."));
      movetext.close_variation();
    }
    position = position.after(row.puzzle.moves[at]);
  }
  movetext.finish(pgn::Result::Unknown);
}

std::string position_to_solve(const PuzzleRow& row) {
  std::string fen = to_fen(row.position());
  return fen.erase(fen.rfind(' ', fen.rfind(' ') - 1));
}

}  // namespace warpmate
