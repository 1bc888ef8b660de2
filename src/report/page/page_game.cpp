#include "report/page/page_game.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "game/facts/commands.hpp"
#include "notation/names.hpp"
#include "report/pgn/own_notes.hpp"
#include "report/tables/columns.hpp"
#include "report/tables/puzzles.hpp"
#include "report/tables/rows.hpp"
#include "warpmate/chess/movegen.hpp"
#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/san.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate {
namespace {

using io::JsonWriter;

/// Past these a game's notes are cut, so that one game cannot fill the page.
constexpr std::size_t kLongestComment = 2000;
constexpr std::size_t kMostNoteBytes = 2'000'000;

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

/// The fields of its FEN that the page cannot work out: "KQkq - 0".
std::string rights_of(const Position& position) {
  const std::string fen = to_fen(position);
  const std::size_t first = fen.find(' ') + 3;
  return fen.substr(first, fen.rfind(' ') - first);
}

class GameWriter {
 public:
  explicit GameWriter(const GameRecord& game)
      : game_(game), is_chess960_(has_chess960_rights(game.start)) {}

  std::string write() && {
    static const Table<GameRecord> fields = make_game_table({});
    const Position& start = game_.start;
    json_.begin_object();
    fields.write_fields(json_, game_);
    if (!game_.url.empty()) json_.field("url", game_.url);
    if (game_.student) json_.field("student", game_.student == Color::White ? "white" : "black");
    if (is_chess960_) json_.field("chess960", true);
    json_.field("start", fmt::format("  {} {}", changes(Position{}, start), rights_of(start)));
    json_.field("first_ply", 2 * start.move_number() - 2 + index_of(start.side_to_move()));
    write_text("comment", game_.remarks.front().of_others.comment);
    json_.key("moves").begin_array();
    for (std::size_t ply = 0; ply < game_.moves.size(); ++ply)
      write_move(game_.moves[ply], game_.remarks[ply + 1]);
    json_.end_array();
    if (game_.student) write_puzzles();
    if (is_cut_) json_.field("is_cut", true);
    json_.end_object();
    return std::move(text_);
  }

 private:
  /// A move in SAN and in UCI, and what it does to the board: "e4 e2e4 e2.e4P".
  [[nodiscard]] std::string short_step_of(const Position& before, Move move) const {
    return fmt::format("{} {} {}", to_san(before, move),
                       move.is_null() ? "" : to_uci(move, is_chess960_),
                       changes(before, play(before, move)));
  }

  /// With all that a FEN needs: "e4 e2e4 e2.e4P KQkq - 0".
  [[nodiscard]] std::string step_of(const Position& before, Move move) const {
    return fmt::format("{} {}", short_step_of(before, move), rights_of(play(before, move)));
  }

  bool has_room() {
    is_cut_ = is_cut_ || text_.size() > kMostNoteBytes;
    return !is_cut_;
  }

  void write_text(std::string_view name, std::string_view text) {
    if (text.empty() || !has_room()) return;
    if (text.size() <= kLongestComment) return json_.field(name, text);
    json_.field(name, fmt::format("{}\u2026", text.substr(0, kLongestComment)));
  }

  void write_line(std::string_view name, Position position, std::span<const Move> line) {
    if (line.empty() || !has_room()) return;
    json_.key(name).begin_array();
    for (const Move move : line) {
      json_.value(step_of(position, move));
      position = play(position, move);
    }
    json_.end_array();
  }

  void write_variation(Position position, const WrittenLine& variation) {
    json_.begin_array();
    for (std::size_t i = 0; i < variation.moves.size() && has_room(); ++i) {
      json_.begin_object();
      json_.field("step", step_of(position, variation.moves[i]));
      if (i == 0) write_text("introduction", variation.introduction);
      write_commentary(position, variation.commentaries[i], "");
      json_.end_object();
      position = play(position, variation.moves[i]);
    }
    json_.end_array();
  }

  void write_commentary(const Position& before, const Commentary& commentary,
                        std::string_view more_words) {
    if (!commentary.glyphs.empty() && has_room()) json_.field("glyphs", commentary.glyphs);
    std::string words = commentary.comment;
    append_words(words, more_words);
    write_text("comment", words);
    if (commentary.variations.empty() || !has_room()) return;
    json_.key("variations").begin_array();
    for (const WrittenLine& variation : commentary.variations) {
      if (!variation.moves.empty() && has_room()) write_variation(before, variation);
    }
    json_.end_array();
  }

  void write_move(const MoveRecord& move, const MoveRemarks& remarks) {
    const Mark mark = move.facts.mark;
    json_.begin_object();
    json_.field("step", step_of(move.before, move.move));
    if (move.eval) {
      json_.field("eval", eval_text(*move.eval));
      json_.field("win", io::Decimal{win_percent(*move.eval), 1});
    }
    if (move.times.after) json_.field("clock", *move.times.after);
    if (mark != Mark::None) json_.field("mark", name_of(mark));
    if (is_error(mark)) write_error(move);
    // Words that an earlier run wrote may not fit the evals that are there now.
    if (remarks.mark == mark) write_text("words", remarks.words);
    write_line("line", move.before, remarks.better_line);
    write_line("punishment", play(move.before, move.move), remarks.punishment);
    write_commentary(move.before, remarks.of_others, remarks.mark == mark ? "" : remarks.words);
    json_.end_object();
  }

  void write_error(const MoveRecord& move) {
    if (move.cost) json_.field("loss", io::Decimal{move.cost->win_percent, 1});
    if (move.facts.motif != Motif::None) json_.field("motif", name_of(move.facts));
    if (!move.facts.best.is_null()) json_.field("best", step_of(move.before, move.facts.best));
  }

  void write_puzzles() {
    json_.key("puzzles").begin_array();
    for (const Puzzle& puzzle : game_.puzzles) {
      const PuzzleRow row{game_, puzzle};
      json_.begin_object();
      json_.field("ply", puzzle.ply + 1);
      if (row.mate_length()) json_.field("mate", *row.mate_length());
      write_turn(row, 1);
      json_.key("sequel").begin_array();
      for (std::size_t place = 3; place < puzzle.moves.size(); place += 2) {
        json_.begin_object();
        json_.field("reply", step_of(row.position(place - 1), puzzle.moves[place - 1]));
        write_turn(row, place);
        json_.end_object();
      }
      json_.end_array();
      json_.end_object();
    }
    json_.end_array();
  }

  /// What the solver can play at that place in the solution, and what comes of each move.
  void write_turn(const PuzzleRow& row, std::size_t place) {
    const Position position = row.position(place);
    std::vector<std::string> legal;
    for (const Move move : MoveList(position)) legal.push_back(to_uci(move, is_chess960_));
    json_.field("legal", fmt::to_string(fmt::join(legal, " ")));
    json_.key("accepted").begin_array();
    for (const Move move : row.answers(place)) json_.value(step_of(position, move));
    json_.end_array();
    json_.key("refutations").begin_array();
    for (const Refutation& refutation : row.puzzle.refutations) {
      if (refutation.place == place) write_refutation(position, refutation);
    }
    json_.end_array();
  }

  /// The solver's eval, and then the moves.
  void write_refutation(Position position, const Refutation& refutation) {
    json_.begin_array();
    json_.value(eval_text(Eval::from_score(refutation.score, Color::White)));
    for (const Move move : refutation.moves) {
      json_.value(short_step_of(position, move));
      position = position.after(move);
    }
    json_.end_array();
  }

  const GameRecord& game_;
  bool is_chess960_;
  bool is_cut_ = false;
  std::string text_;
  JsonWriter json_{text_, JsonWriter::Place::Script};
};

}  // namespace

std::string page_game_of(const GameRecord& game) { return GameWriter(game).write(); }

}  // namespace warpmate
