// A game as the APIs of Lichess and Chess.com give it in JSON, turned into the site's own PGN.
#pragma once

#include <string>
#include <string_view>

namespace warpmate::pgn {

struct ExportedGame {
  /// If there is a flaw, this quotes the record in a game that is refused when it is read again.
  std::string pgn;
  std::string flaw{};  // why the record is no game
};

ExportedGame read_site_export(std::string_view json);

}  // namespace warpmate::pgn
