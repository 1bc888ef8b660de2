#include "store/search_facts.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "notation/names.hpp"
#include "store/codes.hpp"
#include "store/part.hpp"
#include "warpmate/notation/san.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate {
namespace {

using Json = nlohmann::json;

/// In UCI, with castling as the king taking its rook.
void append_move(std::string& text, Move move) {
  if (!text.empty()) text += ' ';
  text += to_uci(move, true);
}

Move squares_of(std::string_view word) {
  if (word == "0000") return Move{};
  if (word.size() != 4 && word.size() != 5) throw stored::Damaged();
  const std::optional<Square> from = read_square(word.substr(0, 2));
  const std::optional<Square> to = read_square(word.substr(2, 2));
  if (!from || !to) throw stored::Damaged();
  if (word.size() == 4) return {*from, *to};
  return Move::promotion(*from, *to, piece_type_of(upper_case(word.back())));
}

std::vector<Move> moves_in(const Json& json) {
  std::vector<Move> moves;
  for (auto text = json.get<std::string_view>(); !text.empty();) {
    const std::string_view word = text.substr(0, text.find(' '));
    moves.push_back(squares_of(word));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
  }
  return moves;
}

std::string move_list(const std::vector<Move>& moves) {
  std::string text;
  for (const Move move : moves) append_move(text, move);
  return text;
}

/// A mate against the solver has a negative length.
void write_score(io::JsonWriter& json, Score score) {
  if (!is_mate(score)) return json.field("cp", score);
  json.field("mate_plies", is_win(score) ? kMate - score : -kMate - score);
}

Score score_in(const Json& json) {
  if (json.contains("cp")) return json["cp"].get<std::int16_t>();
  const int plies = json.at("mate_plies").get<std::int16_t>();
  return plies < 0 ? mated_in(-plies) : mate_in(plies);
}

void write_puzzle(io::JsonWriter& json, const Puzzle& puzzle) {
  json.begin_object();
  json.field("ply", puzzle.ply + 1);
  json.field("moves", move_list(puzzle.moves));
  if (!puzzle.alternatives.empty()) json.field("alternatives", move_list(puzzle.alternatives));
  json.field("motif", name_in(stored::kMotifs, puzzle.motif));
  write_score(json, puzzle.score);
  if (!puzzle.refutations.empty()) {
    json.key("refutations").begin_array();
    for (const Refutation& refutation : puzzle.refutations) {
      json.begin_object();
      json.field("place", refutation.place);
      json.field("moves", move_list(refutation.moves));
      write_score(json, refutation.score);
      json.end_object();
    }
    json.end_array();
  }
  json.end_object();
}

Puzzle puzzle_in(const Json& json, std::size_t ply, Motif motif) {
  Puzzle puzzle{ply, moves_in(json.at("moves")), motif, score_in(json)};
  if (puzzle.moves.size() < 2) throw stored::Damaged();
  if (json.contains("alternatives")) puzzle.alternatives = moves_in(json["alternatives"]);
  for (const Json& entry : json.value("refutations", Json::array())) {
    const Refutation& refutation = puzzle.refutations.emplace_back(
        Refutation{entry.at("place"), moves_in(entry.at("moves")), score_in(entry)});
    if (refutation.place >= puzzle.moves.size() || refutation.moves.empty())
      throw stored::Damaged();
  }
  return puzzle;
}

void write_motif(io::JsonWriter& json, LineMotif motif) {
  json.field("motif", name_in(stored::kMotifs, motif.motif));
  json.field("missed", motif.is_missed);
}

void write_other_motifs(io::JsonWriter& json, std::span<const LineMotif> motifs) {
  if (motifs.empty()) return;
  json.key("others").begin_array();
  for (const LineMotif motif : motifs) {
    json.begin_object();
    write_motif(json, motif);
    json.end_object();
  }
  json.end_array();
}

void write_candidates(io::JsonWriter& json, std::span<const MoveFacts> moves) {
  if (std::ranges::all_of(moves, [](const MoveFacts& move) { return move.candidates.empty(); }))
    return;
  json.key("candidates").begin_array();
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    for (const auto& [move, eval] : moves[ply].candidates) {
      json.begin_object();
      json.field("ply", ply + 1);
      json.field("move", to_uci(move, true));
      json.field(eval.is_mate() ? "mate" : "cp", eval.value);
      json.end_object();
    }
  }
  json.end_array();
}

CandidateMove candidate_in(const Json& json) {
  const bool is_mate = json.contains("mate");
  return {squares_of(json.at("move").get<std::string_view>()),
          {is_mate ? Eval::Unit::MovesToMate : Eval::Unit::Centipawns,
           json.at(is_mate ? "mate" : "cp").get<std::int16_t>()}};
}

bool resolve(Move& move, const Position& position) {
  const ParsedUci parsed = parse_uci(to_uci(move, true), position);
  move = parsed.move;
  return parsed.error == UciError::None;
}

/// The position before each move, or nothing if a move is illegal.
std::optional<std::vector<Position>> resolve_line(std::vector<Move>& moves, Position position) {
  std::vector<Position> positions;
  for (Move& move : moves) {
    if (!resolve(move, position)) return std::nullopt;
    positions.push_back(std::exchange(position, position.after(move)));
  }
  return positions;
}

bool resolve_puzzle(Puzzle& puzzle, const Position& start) {
  const std::optional<std::vector<Position>> positions = resolve_line(puzzle.moves, start);
  if (!positions) return false;
  for (Move& move : puzzle.alternatives) {
    if (!resolve(move, (*positions)[1])) return false;
  }
  for (Refutation& refutation : puzzle.refutations) {
    if (!resolve_line(refutation.moves, (*positions)[refutation.place])) return false;
  }
  return true;
}

}  // namespace

void stored::write_facts(io::JsonWriter& json, const SearchFacts& facts) {
  std::string best;
  for (const MoveFacts& move : facts.moves) append_move(best, move.best);
  json.field("best", best);
  json.key("motifs").begin_array();
  for (std::size_t ply = 0; ply < facts.moves.size(); ++ply) {
    const MoveFacts& move = facts.moves[ply];
    if (move.motif == Motif::None) continue;
    json.begin_object();
    json.field("ply", ply + 1);
    write_motif(json, {move.motif, move.is_missed});
    write_other_motifs(json, move.other_motifs);
    json.end_object();
  }
  json.end_array();
  json.key("marks").begin_array();
  for (std::size_t ply = 0; ply < facts.moves.size(); ++ply) {
    if (facts.moves[ply].mark == Mark::None) continue;
    json.begin_object();
    json.field("ply", ply + 1);
    json.field("mark", name_in(kMarks, facts.moves[ply].mark));
    json.end_object();
  }
  json.end_array();
  json.key("puzzles").begin_array();
  for (const Puzzle& puzzle : facts.puzzles) write_puzzle(json, puzzle);
  json.end_array();
  write_candidates(json, facts.moves);
  if (!facts.opening) return;
  json.key("opening").begin_object();
  json.field("eco", facts.opening->eco);
  json.field("name", facts.opening->name);
  json.field("theory_plies", facts.opening->theory_plies);
  json.end_object();
}

SearchFacts stored::read_facts(const Json& json) {
  SearchFacts facts;
  facts.has_marks = json.contains("marks");
  for (const Move move : moves_in(json.at("best"))) facts.moves.push_back({move});
  const auto index_of_move = [&](const Json& entry) {
    const std::size_t ply = entry.at("ply");
    if (ply < 1 || ply > facts.moves.size()) throw Damaged();
    return ply - 1;
  };
  const auto motif_of = [](const Json& entry) {
    return value_in(kMotifs, entry.at("motif").get<std::string_view>());
  };
  for (const Json& entry : json.value("motifs", Json::array())) {
    MoveFacts& move = facts.moves[index_of_move(entry)];
    move.motif = motif_of(entry);
    move.is_missed = entry.at("missed");
    for (const Json& other : entry.value("others", Json::array()))
      move.other_motifs.push_back({motif_of(other), other.at("missed")});
  }
  for (const Json& entry : json.value("marks", Json::array())) {
    facts.moves[index_of_move(entry)].mark =
        value_in(kMarks, entry.at("mark").get<std::string_view>());
  }
  for (const Json& entry : json.value("candidates", Json::array()))
    facts.moves[index_of_move(entry)].candidates.push_back(candidate_in(entry));
  for (const Json& entry : json.value("puzzles", Json::array()))
    facts.puzzles.push_back(puzzle_in(entry, index_of_move(entry), motif_of(entry)));
  if (const auto opening = json.find("opening"); opening != json.end()) {
    facts.opening = {opening->at("eco"), opening->at("name")};
    if (const Json& plies = opening->at("theory_plies"); !plies.is_null())
      facts.opening->theory_plies = plies.get<int>();
  }
  return facts;
}

bool check_stored_game(CheckedGame& game, SearchFacts& facts) {
  check(game, {.may_have_grown = true});
  if (game.status != GameStatus::Ok || facts.moves.size() != game.moves.size()) return false;
  std::vector<Position> positions{game.start};
  for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
    Move& best = facts.moves[ply].best;
    if (!best.is_null() && !resolve(best, positions.back())) return false;
    for (CandidateMove& candidate : facts.moves[ply].candidates) {
      if (!resolve(candidate.move, positions.back())) return false;
    }
    positions.push_back(play(positions.back(), game.moves[ply]));
  }
  for (Puzzle& puzzle : facts.puzzles) {
    if (!resolve_puzzle(puzzle, positions[puzzle.ply]) ||
        puzzle.moves.front() != game.moves[puzzle.ply])
      return false;
  }
  return true;
}

}  // namespace warpmate
