#include "report/tables/position_lines.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "game/facts/evals.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

/// EPD's scores are from the side to move. A mate on the board has none.
void write_epd_score(std::string& out, Eval eval, Color side_to_move) {
  if (eval.is_mate() && eval.value == 0) return;
  out += eval.is_mate() ? " dm " : " ce ";
  (out += std::to_string(side_to_move == Color::White ? eval.value : -eval.value)) += ';';
}

}  // namespace

std::vector<Key> write_positions(std::string& out, const CheckedGame& game, std::uint64_t number,
                                 PositionFormat format, PlyRange plies) {
  const Evals evals = format == PositionFormat::Epd ? read_evals(game) : Evals();
  const std::string result = fmt::format(" c9 \"{}\";", name_of(game.written.result()));
  std::vector<Key> keys;
  Position position = game.start;
  for (std::size_t ply = 0; ply <= std::min(game.moves.size(), plies.last); ++ply) {
    if (ply > 0) position = play(position, game.moves[ply - 1]);
    if (ply < plies.first) continue;
    keys.push_back(position.key());
    out += to_fen(position);
    if (format == PositionFormat::Epd) {
      out.resize(out.rfind(' ', out.rfind(' ') - 1));
      fmt::format_to(std::back_inserter(out), " hmvc {}; fmvn {}; id \"{}:{}\";",
                     position.halfmove_clock(), position.move_number(), number, ply);
      if (ply < game.moves.size() && !game.moves[ply].is_null())
        ((out += " sm ") += to_san(position, game.moves[ply])) += ';';
      out += result;
      if (ply < evals.size() && evals[ply])
        write_epd_score(out, *evals[ply], position.side_to_move());
    }
    out += '\n';
  }
  return keys;
}

}  // namespace warpmate
