#include "cli/options/game_options.hpp"

#include <algorithm>

#include "cli/options/options.hpp"

namespace warpmate::cli {

void GameOptions::declare(Arguments& arguments, const std::string& name, const std::string& kinds) {
  arguments.inputs(name, kinds + " files (also .zst, .gz, .bz2, .xz, .zip), folders, or -",
                   inputs_.paths);
  arguments.begin_group("Reading");
  declare_encoding(arguments, inputs_.encoding);
  arguments.choice({"--from-notation", "NAME", "descriptive, for moves such as P-K4"},
                   kNotationNames, notation_);
  arguments.text(
      {"--piece-letters", "LETTERS", "For king, queen, rook, bishop, knight: KDTLS in German"},
      letters_);
  arguments.begin_group("Selecting games");
  declare_selection(arguments);
  arguments.begin_group("Options");
}

void GameOptions::declare_selection(Arguments& arguments) {
  constexpr Range kAmount{0, Criteria::kAny};
  arguments.texts({"--player", "NAME", "Part of either player's name"}, criteria_.players);
  arguments.choice({"--colour,--color", "COLOUR", "white or black: that player's"},
                   {"white", "black"}, criteria_.colour);
  arguments.texts({"--white", "NAME", "Part of White's name"}, criteria_.whites);
  arguments.texts({"--black", "NAME", "Part of Black's name"}, criteria_.blacks);
  arguments.number({"--min-rating", "N", "Of both players"}, kAmount, criteria_.min_rating);
  arguments.number({"--max-rating", "N", "Of both players"}, kAmount, criteria_.max_rating);
  arguments.text({"--since", "DATE", "YYYY, YYYY-MM or YYYY-MM-DD, included"}, criteria_.since);
  arguments.text({"--until", "DATE", "Likewise"}, criteria_.until);
  arguments.texts({"--eco", "CODES", "B90, B9 or B20-B99"}, criteria_.ecos);
  arguments.texts({"--result", "RESULT", "1-0, 0-1, draw or *"}, criteria_.results);
  arguments.texts(
      {"--time-control", "NAME", "bullet, blitz, rapid, classical, correspondence, or 180+2"},
      criteria_.time_controls);
  arguments.number({"--min-plies", "N", "In the main line"}, kAmount, criteria_.min_plies);
  arguments.number({"--max-plies", "N", "In the main line"}, kAmount, criteria_.max_plies);
  arguments.texts({"--tag", "NAME=VALUE", "A tag with just this value"}, criteria_.tags);
  arguments.texts({"--position", "FEN", "A position that the main line reaches"},
                  criteria_.positions);
  arguments.flag("--dedupe", "Drop a game that repeats an earlier one's moves and players",
                 dedupes_);
  arguments.flag("--dedupe-moves", "Drop it for its moves alone", dedupes_moves_);
  arguments.number({"--first", "N", "Stop after this many games that are selected"}, {1, INT64_MAX},
                   first_);
}

void GameOptions::declare_strip(Arguments& arguments) {
  arguments.flag("--strip", "Drop the comments, glyphs and variations that are there",
                 inputs_.strips);
}

Inputs GameOptions::inputs() const {
  Inputs inputs = inputs_;
  inputs.reading.notation = notation_named(notation_);
  if (!letters_.empty()) inputs.reading.letters = read_piece_letters(letters_);
  if (!letters_.empty() && inputs.reading.notation == Notation::Descriptive) {
    throw std::invalid_argument("--piece-letters is for algebraic notation only");
  }
  if (criteria_ != Criteria{}) inputs.criteria = criteria_;
  if (dedupes_ || dedupes_moves_) inputs.dedupe = dedupes_moves_ ? Sameness::Moves : Sameness::Game;
  inputs.first = first_;
  return inputs;
}

Notation notation_named(const std::string& name) {
  return name.empty() ? Notation::San
                      : static_cast<Notation>(std::ranges::find(kNotationNames, name) -
                                              kNotationNames.begin());
}

void declare_tables(Arguments& arguments, OutputPaths& outputs) {
  const auto declare = [&](Stream stream, const std::string& help) {
    arguments.text({std::string(kStreamOptions[stream]), "FILE", help}, outputs.paths[stream]);
  };
  arguments.begin_group("Tables (.csv or .jsonl, perhaps with .zst or .gz) and the page");
  declare(MovesStream, "A row for each move");
  declare(GamesStream, "A row for each game");
  declare(PlayersStream, "A row for each player");
  declare(PuzzlesStream, "Positions in which exactly one move wins");
  declare(PageStream, "One HTML file with charts and a board");
  arguments.texts({"--openings", "PATH", "Lichess's tables of openings: a .tsv file or a folder"},
                  outputs.openings);
  arguments.begin_group("Options");
}

void PgnOptions::declare(Arguments& arguments, OutputPaths& outputs) {
  arguments.text({"-o,--output", "FILE", "Write here; .zst or .gz compresses"},
                 outputs.paths[MainStream]);
  arguments.flag("--no-pgn", "Write only the tables and the page", has_no_pgn_);
  arguments.exclude("--no-pgn", "--output");
}

void PgnOptions::apply(OutputPaths& outputs) const {
  if (!has_no_pgn_) return;
  if (!outputs.has_tables())
    throw std::invalid_argument("with --no-pgn there is nothing to write; see --games and --html");
  outputs.paths[MainStream].clear();
}

}  // namespace warpmate::cli
