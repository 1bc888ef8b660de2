#include "report/page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/utf8.hpp"
#include "page_template.hpp"
#include "pgn/text.hpp"
#include "report/columns.hpp"
#include "report/rows.hpp"
#include "warpmate/notation/names.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

using io::JsonWriter;

/// Names and comments past this are cut, so that the page's size has a bound.
constexpr std::size_t kLongestName = 200;
constexpr std::size_t kLongestComment = 2000;
constexpr std::size_t kOpeningsShown = 12;

std::optional<io::Decimal> in_tenths(std::optional<double> value) {
  return value ? std::optional(io::Decimal{*value, 1}) : std::nullopt;
}

/// The squares that differ, each with its new man or a dot: "e2.e4P". The page knows no rules.
std::string changes(const Position& before, const Position& after) {
  std::string text;
  for (Bitboard squares = before.occupied() | after.occupied(); squares != 0;) {
    const Square square = pop_square(squares);
    const Piece piece = after.piece_on(square);
    if (piece == before.piece_on(square)) continue;
    const char letter = piece.type() == PieceType::None ? '.' : piece_letter(piece.type());
    text += square_name(square);
    text += piece.color() == Color::White ? letter : lower_case(letter);
  }
  return text;
}

std::string arrow(Move move) {
  const bool king_moves = move.is_castling() && move.castled_king() != move.from();
  return square_name(move.from()) + square_name(king_moves ? move.castled_king() : move.to());
}

void write_words(JsonWriter& json, const MoveRemarks& remarks) {
  if (remarks.glyph != 0) json.field("glyph", remarks.glyph);
  if (!remarks.comment.empty())
    json.field("comment", std::string_view(remarks.comment).substr(0, kLongestComment));
}

void write_line(JsonWriter& json, const MoveRecord& move, const std::vector<Move>& line) {
  if (move.facts.best.is_null() && !line.front().is_null()) json.field("best", arrow(line.front()));
  json.key("line").begin_array();
  Position position = move.before;
  for (const Move better : line) {
    json.value(to_san(position, better));
    position = play(position, better);
  }
  json.end_array();
}

void write_move(JsonWriter& json, const MoveRecord& move, const MoveRemarks& remarks) {
  json.begin_object();
  json.field("san", to_san(move.before, move.move));
  json.field("changes", changes(move.before, play(move.before, move.move)));
  if (!move.move.is_null()) json.field("played", arrow(move.move));
  if (move.eval) {
    json.field("eval", eval_text(*move.eval));
    json.field("win", in_tenths(win_percent(*move.eval)));
  }
  if (move.cost && move.cost->judgement != Judgement::None)
    json.field("judgement", name_of(move.cost->judgement));
  if (!move.facts.best.is_null()) json.field("best", arrow(move.facts.best));
  write_words(json, remarks);
  if (!remarks.line.empty()) write_line(json, move, remarks.line);
  json.end_object();
}

void write_openings(JsonWriter& json, const Summary& summary) {
  std::vector<std::pair<std::string_view, ResultCounts>> openings(summary.by_opening.begin(),
                                                                  summary.by_opening.end());
  const std::span shown = std::span(openings).first(std::min(openings.size(), kOpeningsShown));
  std::ranges::partial_sort(
      openings, openings.begin() + std::ssize(shown), {},
      [](const auto& each) { return std::pair(-sum_of(each.second), each.first); });
  json.begin_array();
  for (const auto& [name, results] : shown) {
    json.begin_array();
    json.value(name.substr(0, kLongestName));
    json.value(results);
    json.end_array();
  }
  json.end_array();
}

void write_ratings(JsonWriter& json, const Summary& summary) {
  json.begin_array();
  for (const auto& [rating, parts] : summary.by_rating) {
    json.begin_object();
    json.field("rating", rating);
    json.field("games", parts.front().games);
    json.key("accuracy").begin_array();
    for (const Performance& part : parts) json.value(in_tenths(part.mean_accuracy()));
    json.end_array();
    json.end_object();
  }
  json.end_array();
}

void write_players(JsonWriter& json, const Summary& summary) {
  json.begin_array();
  for (const RankedPlayer& player : summary.ranked_players(Summary::kMostPlayers)) {
    json.begin_object();
    player_table().write_fields(json,
                                {io::as_utf8(player.name.substr(0, kLongestName)), player.totals});
    json.end_object();
  }
  json.end_array();
}

void write_totals(JsonWriter& json, const Summary& summary) {
  const Performance& overall = summary.overall;
  json.begin_object();
  json.field("results", summary.results);
  json.field("moves", overall.moves);
  json.field("accuracy", in_tenths(overall.mean_accuracy()));
  json.field("acpl", in_tenths(overall.acpl()));
  json.field("errors", std::array{overall.inaccuracies, overall.mistakes, overall.blunders});
  json.field("player_count", summary.players.size());
  json.field("clock_bands", kClockBands);
  json.field("by_clock", summary.by_clock);
  write_openings(json.key("by_opening"), summary);
  write_ratings(json.key("by_rating"), summary);
  write_players(json.key("players"), summary);
  json.key("outcomes").begin_object();
  for (std::size_t i = 0; i < kOutcomeNames.size(); ++i)
    json.field(kOutcomeNames[i], summary.outcomes[i]);
  json.end_object();
  json.end_object();
}

}  // namespace

std::string page_game_of(const GameRecord& game) {
  std::string text;
  JsonWriter json(text, JsonWriter::Place::Script);
  json.begin_object();
  game_table().write_fields(json, game);
  json.field("start", changes(Position{}, game.start));
  json.field("first_ply", 2 * game.start.move_number() - 2 + index_of(game.start.side_to_move()));
  json.key("moves").begin_array();
  for (std::size_t ply = 0; ply < game.moves.size(); ++ply)
    write_move(json, game.moves[ply], game.remarks[ply + 1]);
  json.end_array();
  write_words(json, game.remarks.front());
  json.end_object();
  return text;
}

std::string page_of(const Summary& summary) {
  constexpr std::string_view kPlace = "%DATA%";
  const std::string_view page = kPageTemplate;
  const std::size_t place = page.find(kPlace);
  std::string totals;
  JsonWriter json(totals, JsonWriter::Place::Script);
  write_totals(json, summary);
  return fmt::format("{}{{\"format\":1,\"totals\":{},\n\"games\":[{}]}}{}", page.substr(0, place),
                     totals, summary.page_games, page.substr(place + kPlace.size()));
}

}  // namespace warpmate
