#include "store/version2_page.hpp"

#include <fmt/format.h>

#include <sstream>

#include "game/facts/evals.hpp"
#include "notation/names.hpp"
#include "store/codes.hpp"
#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate::stored::version2 {
namespace {

using Json = nlohmann::json;

template <typename Value>
std::optional<Value> known_in(const Json& json, const char* key) {
  const auto found = json.find(key);
  return found == json.end() || found->is_null() ? std::nullopt
                                                 : std::optional(found->get<Value>());
}

std::string text_in(const Json& json, const char* key) {
  return known_in<std::string>(json, key).value_or("");
}

/// A step begins with its move in SAN.
std::string_view san_of(const Json& step) {
  const auto text = step.get<std::string_view>();
  return text.substr(0, text.find(' '));
}

Move move_of(const Json& step, const Position& position) {
  const ResolvedSan found = parse_san(san_of(step), position);
  if (found.error != SanError::None) throw Damaged();
  return found.move;
}

std::vector<Move> line_of(const Json& steps, Position position) {
  std::vector<Move> moves;
  for (const Json& step : steps)
    position = play(position, moves.emplace_back(move_of(step, position)));
  return moves;
}

Eval eval_of(const Json& text) {
  const std::optional<Eval> eval = read_eval(text.get<std::string_view>());
  if (!eval) throw Damaged();
  return *eval;
}

/// From each square with its piece, as in "a1Rb1N".
std::string ranks_of(std::string_view pieces) {
  constexpr std::size_t kRankBytes = 9;
  std::string ranks = "11111111/11111111/11111111/11111111/11111111/11111111/11111111/11111111";
  for (; pieces.size() >= 3; pieces.remove_prefix(3)) {
    const std::size_t at = kRankBytes * ('8' - pieces[1]) + pieces[0] - 'a';
    if (at >= ranks.size()) throw Damaged();
    ranks[at] = pieces[2];
  }
  std::string joined;
  for (const char c : ranks) {
    const bool goes_on = c == '1' && !joined.empty() && joined.back() >= '1' && joined.back() < '8';
    goes_on ? ++joined.back() : (joined += c).back();
  }
  return joined;
}

/// Version 1 did not keep the rights, so such a start has all that its pieces and its first move
/// allow.
Position start_of(const Json& game) {
  std::string pieces;
  std::string rights;
  std::istringstream words(game.at("start").get<std::string>());
  std::getline(words >> pieces, rights);
  if (rights.empty()) {
    const Json& moves = game.at("moves");
    const San first = moves.empty() ? San{} : read_san(san_of(moves.front().at("step"))).san;
    const bool may_be_en_passant = first.piece == PieceType::Pawn && first.captures &&
                                   (first.to.rank() == 2 || first.to.rank() == 5);
    rights = fmt::format(" KQkq {} 0", may_be_en_passant ? square_name(first.to) : "-");
  }
  const int ply = game.at("first_ply");
  const ParsedFen fen = parse_fen(
      fmt::format("{} {}{} {}", ranks_of(pieces), ply % 2 == 0 ? 'w' : 'b', rights, ply / 2 + 1));
  if (!fen.ok()) throw Damaged();
  return fen.position;
}

Commentary commentary_of(const Json& move, const Position& before) {
  Commentary commentary{move.value("glyphs", std::vector<int>()), text_in(move, "comment"), {}};
  for (const Json& moves : move.value("variations", Json::array())) {
    WrittenLine& line = commentary.variations.emplace_back();
    Position position = before;
    for (const Json& each : moves) {
      line.introduction += text_in(each, "introduction");
      line.commentaries.push_back(commentary_of(each, position));
      position = play(position, line.moves.emplace_back(move_of(each.at("step"), position)));
    }
  }
  return commentary;
}

MoveFacts facts_of(const Json& move, const Position& before) {
  constexpr std::string_view kMissed = "missed_";
  MoveFacts facts;
  if (move.contains("best")) facts.best = move_of(move["best"], before);
  if (move.contains("mark")) facts.mark = value_in(kMarks, text_in(move, "mark"));
  if (const std::string motif = text_in(move, "motif"); !motif.empty()) {
    facts.is_missed = motif.starts_with(kMissed);
    facts.motif = value_in(kMotifs, motif.substr(facts.is_missed ? kMissed.size() : 0));
  }
  return facts;
}

void add_move(GameRecord& record, const Json& json, const Position& before) {
  MoveRecord& move = record.moves.emplace_back();
  move.before = before;
  move.move = move_of(json.at("step"), before);
  move.facts = facts_of(json, before);
  if (json.contains("eval")) move.eval = eval_of(json["eval"]);
  if (json.contains("loss")) move.cost = {json["loss"], 0, 0, Judgement::None};
  move.times.after = known_in<double>(json, "clock");
  record.remarks.push_back(
      {move.facts.mark, text_in(json, "words"), line_of(json.value("line", Json::array()), before),
       line_of(json.value("punishment", Json::array()), play(before, move.move)),
       commentary_of(json, before)});
}

/// One move of the solver, with the moves that were refuted in its place.
void add_turn(Puzzle& puzzle, const Json& turn, const Position& position) {
  for (Json steps : turn.value("refutations", Json::array())) {
    const Eval eval = eval_of(steps.at(0));
    steps.erase(0);
    const Score mate = eval.value > 0 ? mate_in(2 * eval.value - 1) : mated_in(-2 * eval.value);
    puzzle.refutations.push_back(
        {puzzle.moves.size(), line_of(steps, position), eval.is_mate() ? mate : eval.value});
  }
  const bool is_first = puzzle.moves.size() == 1;
  const Json& accepted = turn.at("accepted");
  puzzle.moves.push_back(move_of(accepted.at(0), position));
  for (std::size_t i = 1; is_first && i < accepted.size(); ++i)
    puzzle.alternatives.push_back(move_of(accepted[i], position));
}

/// The page showed neither a puzzle's motif nor its score.
Puzzle puzzle_of(const Json& json, const GameRecord& record) {
  const std::size_t ply = json.at("ply").get<std::size_t>() - 1;
  if (ply >= record.moves.size()) throw Damaged();
  Puzzle puzzle{ply, {record.moves[ply].move}, Motif::None, 0};
  Position position = play(record.moves[ply].before, puzzle.moves.back());
  add_turn(puzzle, json, position);
  for (const Json& turn : json.value("sequel", Json::array())) {
    position = play(position, puzzle.moves.back());
    position = play(position, puzzle.moves.emplace_back(move_of(turn.at("reply"), position)));
    add_turn(puzzle, turn, position);
  }
  return puzzle;
}

}  // namespace

GameRecord record_of_page_game(const Json& game) {
  GameRecord record;
  record.number = game.at("game");
  record.site = text_in(game, "site");
  record.event = text_in(game, "event");
  record.url = text_in(game, "url");
  record.date = text_in(game, "date");
  record.year = known_in<int>(game, "year");
  record.players = {PlayerRecord{text_in(game, "white"), "", known_in<int>(game, "white_rating")},
                    PlayerRecord{text_in(game, "black"), "", known_in<int>(game, "black_rating")}};
  record.speed = known_in<std::string_view>(game, "speed").value_or("");
  record.seconds = known_in<double>(game, "seconds");
  record.increment = known_in<double>(game, "increment");
  record.result = value_in(kResults, text_in(game, "result"));
  record.outcome = value_in(kOutcomes, text_in(game, "outcome"));
  record.opening = {text_in(game, "eco"), text_in(game, "opening"),
                    known_in<int>(game, "theory_plies")};
  record.middlegame_ply = known_in<int>(game, "middlegame_ply");
  record.endgame_ply = known_in<int>(game, "endgame_ply");
  record.turning_ply = known_in<int>(game, "turning_ply");
  if (game.contains("student")) record.student = value_in(kColors, text_in(game, "student"));

  Position position = record.start = start_of(game);
  record.remarks.emplace_back().of_others.comment = text_in(game, "comment");
  for (const Json& move : game.at("moves")) {
    add_move(record, move, position);
    position = play(position, record.moves.back().move);
  }
  for (const Json& puzzle : game.value("puzzles", Json::array()))
    record.puzzles.push_back(puzzle_of(puzzle, record));
  return record;
}

}  // namespace warpmate::stored::version2
