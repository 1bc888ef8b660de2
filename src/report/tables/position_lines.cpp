#include "report/tables/position_lines.hpp"

#include <fmt/format.h>

#include "warpmate/notation/san.hpp"

namespace warpmate {

void write_positions(std::string& out, const CheckedGame& game, std::uint64_t number,
                     PositionFormat format) {
  Position position = game.start;
  for (std::size_t ply = 1; ply <= game.moves.size(); ++ply) {
    position = play(position, game.moves[ply - 1]);
    out += to_fen(position);
    if (format == PositionFormat::Epd) {
      out.resize(out.rfind(' ', out.rfind(' ') - 1));
      fmt::format_to(std::back_inserter(out), " hmvc {}; fmvn {}; id \"{}:{}\";",
                     position.halfmove_clock(), position.move_number(), number, ply);
    }
    out += '\n';
  }
}

}  // namespace warpmate
