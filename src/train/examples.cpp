// warpmate_examples OUTPUT PGN...
//
// Turns games that carry [%eval] comments into the examples that scripts/train.py reads.
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <exception>
#include <optional>
#include <span>

#include "io/input.hpp"
#include "io/output.hpp"
#include "pgn/parser.hpp"
#include "warpmate/engine/ordering.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

constexpr int kMateCentipawns = 2000;

/// All from the side of the mover, who is shown as White.
struct Example {
  std::array<std::uint8_t, Square::kCount / 2> board;  // a nibble a square: Piece::index, or 12
  std::int16_t score;
  std::uint16_t game;  // so that whole games can be held out
};

Example make_example(const Position& position, int white_score, std::uint64_t game) {
  const Color mover = position.side_to_move();
  std::array<int, Square::kCount> pieces{};
  pieces.fill(Piece::kCount);
  for (Bitboard men = position.occupied(); men != 0;) {
    const Square square = pop_square(men);
    const int index = Placement(position.piece_on(square), square).index_seen_by(mover);
    pieces[index % Square::kCount] = index / Square::kCount;
  }
  Example example{{},
                  static_cast<std::int16_t>(mover == Color::White ? white_score : -white_score),
                  static_cast<std::uint16_t>(game)};
  for (std::size_t i = 0; i < example.board.size(); ++i) {
    example.board[i] = static_cast<std::uint8_t>(pieces[2 * i] | pieces[2 * i + 1] << 4);
  }
  return example;
}

/// The search plays out checks and winning captures, so the network need not foresee them.
bool is_quiet(const Position& position) {
  return !is_in_check(position) && std::ranges::none_of(MoveList(position), [&](Move move) {
    if (!is_noisy(position, move) || move.is_castling()) return false;
    const PieceType stake = move.is_promotion() ? move.promoted_to() : position.type_on(move.from());
    return !loses_exchange(position, move, material_gain(position, move) - 1, material_value(stake));
  });
}

std::optional<int> read_eval(std::string_view comment) {
  constexpr std::string_view kCommand = "[%eval ";
  const std::size_t at = comment.find(kCommand);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view value = comment.substr(at + kCommand.size());
  if (value.starts_with('#')) return value.starts_with("#-") ? -kMateCentipawns : kMateCentipawns;
  double pawns = 0;
  if (std::from_chars(value.data(), value.data() + value.size(), pawns).ec != std::errc{}) {
    return std::nullopt;
  }
  return static_cast<int>(
      std::lround(std::clamp<double>(100 * pawns, -kMateCentipawns, kMateCentipawns)));
}

void write_examples(const pgn::Game& game, std::uint64_t number, io::Sink& output) {
  using enum pgn::Token::Kind;
  Position position = Position::start();
  for (std::size_t i = 0; i < game.tokens.size(); ++i) {
    const pgn::Token& token = game.tokens[i];
    if (token.kind == Open) i = pgn::find_close(game.tokens, i + 1);
    if (token.kind == Move) {
      const ResolvedSan read = parse_san(token.text, position);
      if (read.error != SanError::None || read.move.is_null()) return;
      position = position.after(read.move);
    }
    const std::optional<int> eval = token.kind == Comment ? read_eval(token.text) : std::nullopt;
    if (!eval || !is_quiet(position)) continue;
    const Example example = make_example(position, *eval, number);
    output.write({reinterpret_cast<const char*>(&example), sizeof example});
  }
}

void run(const char* output_path, std::span<char*> input_paths) {
  const std::unique_ptr<io::Sink> output = io::open_output(output_path);
  std::uint64_t games = 0;
  for (const char* path : input_paths) {
    io::Input input(path, "", {});
    pgn::Splitter splitter(input);
    while (const std::optional<pgn::Record> record = splitter.next_game()) {
      pgn::Diagnostics diagnostics;
      const pgn::Game game = pgn::parse_game(*record, diagnostics);
      if (diagnostics.has_error() || game.find_tag("FEN") != nullptr) continue;
      write_examples(game, games++, *output);
    }
  }
  output->commit();
}

}  // namespace
}  // namespace warpmate

int main(int count, char** words) {
  try {
    if (count < 3) throw std::invalid_argument("usage: warpmate_examples OUTPUT PGN...");
    warpmate::run(words[1], {words + 2, words + count});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
