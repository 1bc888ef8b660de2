#include "game/repair.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "game/algebraic.hpp"
#include "game/descriptive_line.hpp"
#include "game/replay.hpp"
#include "game/tag_edits.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {
namespace {

using Tokens = std::span<pgn::Token* const>;

constexpr std::size_t kMostSlips = 12;
/// Of all the lines that are tried for one game; a long real game needs a tenth of it.
constexpr std::size_t kMostPlies = 2'000'000;

class RepairSearch {
 public:
  RepairSearch(CheckedGame& game, const ReadingOptions& options)
      : is_descriptive_(options.notation == Notation::Descriptive),
        algebraic_(options.letters, game.written.tokens),
        tokens_(pgn::moves_of_line(game.written.tokens)),
        played_(read(game.start, 0)),
        positions_{game.start} {
    for (const Move move : played_) positions_.push_back(play(positions_.back(), move));
  }

  Repairs run() {
    Repairs repairs;
    for (std::size_t ply = positions_.size(); ply-- > 0 && repairs.is_complete;) {
      for (const Move move : MoveList(positions_[ply])) {
        repairs.is_complete = repairs.slips.size() < kMostSlips && plies_tried_ < kMostPlies;
        if (!repairs.is_complete) break;
        if (ply == played_.size() || move != played_[ply]) try_move(ply, move, repairs);
      }
    }
    return repairs;
  }

 private:
  /// The moves from that ply on, as far as they can be played.
  std::vector<Move> read(Position position, std::size_t ply) {
    const Tokens rest = Tokens(tokens_).subspan(ply);
    if (is_descriptive_) return read_descriptive_line(position, rest).moves;
    std::vector<Move> moves;
    for (const pgn::Token* const token : rest) {
      const AlgebraicMove found = algebraic_.read(token->text, position);
      if (found.error != SanError::None) break;
      moves.push_back(found.move);
      position = play(position, found.move);
    }
    return moves;
  }

  void try_move(std::size_t ply, Move move, Repairs& repairs) {
    const std::vector<Move> rest = read(positions_[ply].after(move), ply + 1);
    plies_tried_ += rest.size() + 1;
    if (ply + 1 + rest.size() < tokens_.size()) return;
    std::vector<Move> moves = played_;
    moves.resize(ply);
    moves.push_back(move);
    moves.insert(moves.end(), rest.begin(), rest.end());
    repairs.slips.push_back({ply, positions_[ply], tokens_[ply]->text, std::move(moves)});
  }

  bool is_descriptive_;
  AlgebraicReader algebraic_;
  std::vector<pgn::Token*> tokens_;
  std::vector<Move> played_;
  std::vector<Position> positions_;
  std::size_t plies_tried_ = 0;
};

std::string mended(const Slip& slip) { return to_san(slip.position, slip.moves[slip.ply]); }

}  // namespace

Repairs find_repairs(CheckedGame& game, const ReadingOptions& options) {
  return RepairSearch(game, options).run();
}

void apply(const Slip& slip, CheckedGame& game) {
  std::vector<pgn::Token>& tokens = game.written.tokens;
  const std::vector<pgn::Token*> line = pgn::moves_of_line(tokens);
  settle(line, slip.moves);
  game.repair_note = fmt::format(" Repaired: the score has {}. ", pgn::excerpt(slip.written));
  tokens.insert(tokens.begin() + (line[slip.ply] - tokens.data()) + 1,
                {game.repair_note, pgn::Token::Kind::Comment});
  game.diagnostics.add(
      pgn::Code::RepairedMove, slip.written,
      fmt::format("{} is replaced by {}, the only change of one move that lets the game be played",
                  label(slip.position, slip.written), mended(slip)));
}

std::string describe(const Repairs& repairs) {
  if (repairs.slips.empty()) {
    return repairs.is_complete ? ". No change of one move repairs it"
                               : ". The game is too long to repair";
  }
  std::vector<std::string> moves;
  moves.reserve(repairs.slips.size());
  for (const Slip& slip : repairs.slips) moves.push_back(label(slip.position, mended(slip)));
  return fmt::format(". Each of these would repair it: {}{}", fmt::join(moves, ", "),
                     repairs.is_complete ? "" : ", and perhaps more");
}

bool repair_result(CheckedGame& game, pgn::Result forced) {
  const bool is_mate = game.ending == Ending::Checkmate;
  const bool is_forfeit = game.written.is_forfeit() || game.written.tag_value("Result") == "0-0";
  if ((!is_mate && game.ending != Ending::Stalemate) || is_forfeit) return false;
  const std::string_view wrong = name_of(game.written.result());
  const std::string_view ending = is_mate ? "mate" : "stalemate";
  const std::string& note = game.added_texts.emplace_front(
      fmt::format(" Repaired: the score has the result {}, but ends in {}. ", wrong, ending));
  game.written.tokens.push_back({note, pgn::Token::Kind::Comment});
  const std::string_view termination = game.written.termination;
  game.diagnostics.add(pgn::Code::RepairedResult,
                       termination.empty() ? game.written.start : termination,
                       fmt::format("the result {} is replaced by {}, since the game ends in {}",
                                   wrong, name_of(forced), ending));
  set_tag(game, "Result", name_of(forced));
  return true;
}

}  // namespace warpmate
