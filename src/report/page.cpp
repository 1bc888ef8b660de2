#include "report/page.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "page_template.hpp"
#include "report/comment_commands.hpp"
#include "report/players.hpp"
#include "report/tables.hpp"
#include "warpmate/notation/names.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

using Json = nlohmann::ordered_json;

/// Names and comments past this are cut, so that the page's size has a bound.
constexpr std::size_t kLongestName = 200;
constexpr std::size_t kLongestComment = 2000;
constexpr std::size_t kOpeningsShown = 12;

/// With every < escaped, so that no text can end the script that holds it.
std::string dump(const Json& json) {
  std::string text;
  for (const char c : json.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    c == '<' ? text += "\\u003c" : text += c;
  }
  return text;
}

Json rounded(std::optional<double> value) {
  return value ? Json(std::round(10 * *value) / 10) : Json();
}

/// The squares that differ, each with its new man or a dot: "e2.e4P". The page knows no rules.
std::string changes(const Position& before, const Position& after) {
  std::string text;
  for (Bitboard squares = before.occupied() | after.occupied(); squares != 0;) {
    const Square square = pop_square(squares);
    const Piece piece = after.piece_on(square);
    if (piece == before.piece_on(square)) continue;
    const char letter = piece.type() == PieceType::None ? '.' : piece_letter(piece.type());
    text.append(square_name(square)) += piece.color() == Color::White ? letter : lower_case(letter);
  }
  return text;
}

std::string arrow(Move move) {
  const bool king_moves = move.is_castling() && move.castled_king() != move.from();
  return square_name(move.from()) + square_name(king_moves ? move.castled_king() : move.to());
}

Json moves_of(const GameReport& report) {
  Json moves = Json::array();
  for (std::size_t ply = 0; ply < report.story.moves.size(); ++ply) {
    const AssessedMove& told = report.story.moves[ply];
    const Move played = report.game.moves[ply];
    Json& move =
        moves.emplace_back(Json{{"san", to_san(told.before, played)},
                                {"changes", changes(told.before, play(told.before, played))}});
    if (!played.is_null()) move["played"] = arrow(played);
    if (told.eval) move["eval"] = eval_text(*told.eval);
    if (told.eval) move["win"] = rounded(win_percent(*told.eval));
    if (told.cost && told.cost->judgement != Judgement::None)
      move["judgement"] = name_of(told.cost->judgement);
    if (!report.facts.moves.empty() && !report.facts.moves[ply].best.is_null())
      move["best"] = arrow(report.facts.moves[ply].best);
  }
  return moves;
}

/// The comments and the first glyph of each move, and the line that an error's notes begin with.
void add_remarks(const GameReport& report, Json& game) {
  using Kind = pgn::Token::Kind;
  const std::vector<pgn::Token>& tokens = report.game.written.tokens;
  walk_main_line(report.game.written, [&](std::size_t plies, std::size_t at) {
    Json& move = plies == 0 ? game : game["moves"][plies - 1];
    const pgn::Token& token = tokens[at];
    if (token.kind == Kind::Glyph && pgn::judges_move(token.glyph))
      move.emplace("glyph", token.glyph);
    if (const std::string words = token.kind == Kind::Comment ? words_of(token.text) : "";
        !words.empty()) {
      const std::string earlier = move.value("comment", "");
      move["comment"] =
          (earlier.empty() ? words : earlier + ' ' + words).substr(0, kLongestComment);
    }
    if (token.kind != Kind::Open || !move.contains("judgement") || move.contains("line")) return;
    Position position = report.story.moves[plies - 1].before;
    for (++at; tokens[at].kind != Kind::Open && tokens[at].kind != Kind::Close; ++at) {
      if (tokens[at].kind != Kind::Move) continue;
      const Move better = Move::from_bits(tokens[at].move);
      if (!move.contains("line") && !better.is_null()) move.emplace("best", arrow(better));
      move["line"].push_back(to_san(position, better));
      position = play(position, better);
    }
  });
}

Json accuracies(const Performances& parts) {
  Json list = Json::array();
  for (const Performance& part : parts) list.push_back(rounded(part.mean_accuracy()));
  return list;
}

Json openings_of(const Summary& summary) {
  std::vector<std::pair<std::string, ResultCounts>> openings(summary.by_opening.begin(),
                                                             summary.by_opening.end());
  std::ranges::stable_sort(openings, std::greater(), [](const auto& opening) {
    return std::reduce(opening.second.begin(), opening.second.end());
  });
  openings.resize(std::min(openings.size(), kOpeningsShown));
  for (auto& opening : openings) opening.first.resize(std::min(opening.first.size(), kLongestName));
  return openings;
}

Json players_of(const Summary& summary) {
  Json players = Json::array();
  for (const auto& [name, totals] : summary.ranked_players()) {
    if (players.size() == Summary::kMostPlayers) break;
    std::string row;
    write_player_row(row, RowFormat::JsonLines, pgn::as_utf8(name.substr(0, kLongestName)),
                     *totals);
    players.push_back(Json::parse(row));
  }
  return players;
}

}  // namespace

std::string page_game_of(const GameReport& report) {
  std::string row;
  write_game_row(row, RowFormat::JsonLines, report);
  Json game = Json::parse(row);
  game["start"] = changes(Position{}, report.game.start);
  game["first_ply"] =
      2 * report.game.start.move_number() - 2 + index_of(report.game.start.side_to_move());
  game["moves"] = moves_of(report);
  add_remarks(report, game);
  return dump(game);
}

std::string page_of(const Summary& summary) {
  Json totals{{"results", summary.results},
              {"moves", summary.overall.moves},
              {"accuracy", rounded(summary.overall.mean_accuracy())},
              {"acpl", rounded(summary.overall.acpl())},
              {"errors",
               {summary.overall.inaccuracies, summary.overall.mistakes, summary.overall.blunders}},
              {"player_count", summary.players.size()},
              {"clock_bands", kClockBands},
              {"by_clock", summary.by_clock},
              {"by_opening", openings_of(summary)},
              {"by_rating", Json::array()},
              {"players", players_of(summary)}};
  for (const auto& [rating, parts] : summary.by_rating) {
    totals["by_rating"].push_back(
        {{"rating", rating}, {"games", parts.front().games}, {"accuracy", accuracies(parts)}});
  }
  for (std::size_t i = 0; i < kOutcomeNames.size(); ++i)
    totals["outcomes"][std::string(kOutcomeNames[i])] = summary.outcomes[i];

  constexpr std::string_view kPlace = "%DATA%";
  std::string page(kPageTemplate);
  return page.replace(
      page.find(kPlace), kPlace.size(),
      R"({"format":1,"totals":)" + dump(totals) + ",\n\"games\":[" + summary.page_games + "]}");
}

}  // namespace warpmate
