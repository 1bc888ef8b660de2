// warpmate_examples OUTPUT PGN... [--except PGN...]
//
// Turns games into the positions that scripts/train.py reads: those that were played, and some near
// them, as a search would visit. A game is left out if an --except file has its moves.
#include <algorithm>
#include <array>
#include <cstdio>
#include <deque>
#include <exception>
#include <future>
#include <optional>
#include <span>
#include <unordered_set>

#include "game/checked_game.hpp"
#include "game/evals.hpp"
#include "io/input.hpp"
#include "io/output.hpp"
#include "warpmate/backend/cpu.hpp"
#include "warpmate/engine/ordering.hpp"

namespace warpmate {
namespace {

constexpr int kMateCentipawns = 2000;
constexpr std::int16_t kNoScore = -32768;
constexpr int kWalksPerPosition = 2;
constexpr int kWalkPlies = 4;

/// All from the side of the mover, who is shown as White.
struct Example {
  std::array<std::uint8_t, Square::kCount / 2> board;  // a nibble a square: Piece::index, or 12
  std::int16_t score;                                  // from the game's [%eval], if it has one
  std::uint16_t game;                                  // so that whole games can be held out
};

struct Game {
  Position start;
  std::vector<Move> moves;
  std::vector<std::int16_t> scores;  // after each move, from White's side
  Key identity;
};

void append_example(const Position& position, int white_score, const Game& game, std::string& out) {
  const bool turned = position.side_to_move() == Color::Black;
  std::array<int, Square::kCount> pieces{};
  pieces.fill(Piece::kCount);
  for (Bitboard men = position.occupied(); men != 0;) {
    const Square square = pop_square(men);
    pieces[square.index() ^ (turned ? 56 : 0)] =
        position.piece_on(square).index() ^ (turned ? 1 : 0);
  }
  const int score = turned && white_score != kNoScore ? -white_score : white_score;
  Example example{{}, static_cast<std::int16_t>(score), static_cast<std::uint16_t>(game.identity)};
  for (std::size_t i = 0; i < example.board.size(); ++i) {
    example.board[i] = static_cast<std::uint8_t>(pieces[2 * i] | pieces[2 * i + 1] << 4);
  }
  out.append(reinterpret_cast<const char*>(&example), sizeof example);
}

/// Whether the move wins at least so many pawns once the exchanges on its square are over.
bool wins_at_least(const Position& position, Move move, int pawns) {
  if (move.is_castling()) return pawns <= 0;
  const int gain = material_gain(position, move) - pawns;
  const PieceType stake = move.is_promotion() ? move.promoted_to() : position.type_on(move.from());
  return gain >= 0 && !loses_exchange(position, move, gain, material_value(stake));
}

std::optional<Move> biggest_winning_capture(const Position& position, const MoveList& moves) {
  std::optional<Move> best;
  for (const Move move : moves) {
    if (material_gain(position, move) > (best ? material_gain(position, *best) : 0) &&
        wins_at_least(position, move, 1)) {
      best = move;
    }
  }
  return best;
}

/// Records the quiet positions of a short random walk that takes what hangs, and seldom leaves the
/// moved man to be taken. The search plays out checks and captures, so the network need not.
void walk(Position position, int score, Key dice, bool records_start, const Game& game,
          std::string& out) {
  for (int ply = 0; ply <= kWalkPlies; ++ply) {
    const MoveList moves(position);
    if (moves.empty()) return;
    const std::optional<Move> capture = biggest_winning_capture(position, moves);
    if (!capture && !is_in_check(position) && (ply > 0 || records_start)) {
      append_example(position, ply == 0 ? score : kNoScore, game, out);
    }
    const auto any = [&] {
      dice = scramble(dice + 1);
      return moves[static_cast<int>(dice % moves.size())];
    };
    Move move = capture ? *capture : any();
    for (int tries = 0; tries < 2 && !wins_at_least(position, move, 0); ++tries) move = any();
    position = position.after(move);
  }
}

std::string examples_of(std::span<const Game> games) {
  std::string out;
  for (const Game& game : games) {
    Position position = game.start;
    for (std::size_t ply = 0; ply < game.moves.size() && !game.moves[ply].is_null(); ++ply) {
      position = position.after(game.moves[ply]);
      for (int i = 0; i < kWalksPerPosition; ++i) {
        walk(position, game.scores[ply], scramble(game.identity + i) ^ position.key(), i == 0, game,
             out);
      }
    }
  }
  return out;
}

std::int16_t label_of(std::optional<Eval> eval) {
  if (!eval) return kNoScore;
  const int centipawns = eval->value * (eval->is_mate() ? kMateCentipawns : 1);
  return static_cast<std::int16_t>(std::clamp(centipawns, -kMateCentipawns, kMateCentipawns));
}

Game game_of(const CheckedGame& checked) {
  Game game{checked.start, checked.moves, {}, checked.start.key()};
  for (const Move move : game.moves) game.identity = scramble(game.identity + move.bits());
  const std::vector<std::optional<Eval>> evals = read_evals(checked);
  for (const auto& eval : std::span(evals).subspan(1)) game.scores.push_back(label_of(eval));
  return game;
}

/// The valid games that are not in `seen`, which then has them.
std::vector<Game> read_new_games(std::span<const std::string> paths,
                                 std::unordered_set<Key>& seen) {
  std::vector<Game> games;
  for (const std::string& path : paths) {
    io::Input input(path, "", {});
    pgn::Splitter splitter(input);
    while (std::optional<pgn::Record> record = splitter.next_game()) {
      CheckedGame checked;
      checked.record = std::move(*record);
      check(checked);
      if (checked.status != GameStatus::Ok) continue;
      Game game = game_of(checked);
      if (seen.insert(game.identity).second) games.push_back(std::move(game));
    }
  }
  return games;
}

void run(std::span<const std::string> words) {
  const auto except = std::ranges::find(words, "--except");
  if (except - words.begin() < 2) {
    throw std::invalid_argument("usage: warpmate_examples OUTPUT PGN... [--except PGN...]");
  }
  std::unordered_set<Key> seen;
  if (except != words.end()) read_new_games({except + 1, words.end()}, seen);
  const std::vector<Game> games = read_new_games({words.begin() + 1, except}, seen);

  constexpr std::size_t kGamesPerTask = 500;
  io::Output output(words[0]);
  std::deque<std::future<std::string>> tasks;
  for (std::span rest(games); !rest.empty() || !tasks.empty(); tasks.pop_front()) {
    while (!rest.empty() && std::ssize(tasks) < available_cores()) {
      const std::size_t count = std::min(rest.size(), kGamesPerTask);
      tasks.push_back(std::async(std::launch::async, examples_of, rest.first(count)));
      rest = rest.subspan(count);
    }
    output.write(tasks.front().get());
  }
  output.commit();
  std::fprintf(stderr, "%zu games\n", games.size());
}

}  // namespace
}  // namespace warpmate

int main(int count, char** words) {
  try {
    warpmate::run(std::vector<std::string>(words + 1, words + count));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
