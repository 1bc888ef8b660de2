#include "cli/options/game_options.hpp"

#include <algorithm>

#include "cli/options/options.hpp"
#include "select/tag_list.hpp"

namespace warpmate::cli {
namespace {

constexpr Range kAmount{0, Criteria::kAny};

}  // namespace

void GameOptions::declare(Arguments& arguments, const std::string& name, const std::string& kinds,
                          OutputPaths& outputs) {
  outputs_ = &outputs;
  arguments.inputs(name,
                   "Read " + kinds +
                       " files, folders, or - for standard input.\n"
                       "JSON from Lichess or Chess.com is read too, and files may be\n"
                       "compressed (.zst, .gz, .bz2, .xz or .zip)",
                   inputs_.paths);
  arguments.begin_group("Reading");
  declare_encoding(arguments, inputs_.encoding);
  arguments.choice({"--from-notation", "NAME",
                    "Use the value descriptive to read moves such as P-K4. The notations\n"
                    "san and uci are read without this option"},
                   kNotationNames, notation_);
  arguments.text({"--piece-letters", "LETTERS",
                  "Read these letters for king, queen, rook, bishop and knight, such as\n"
                  "KDTLS for German. Put commas between longer abbreviations"},
                 letters_);
  arguments.text(
      {"--aliases", "FILE", "Read players' other names from CSV with the columns name and alias"},
      aliases_);
  arguments.begin_group("Selecting games (a game must pass every filter)");
  declare_by_tags(arguments);
  declare_by_moves(arguments);
  arguments.text({"--sample", "FRACTION",
                  "Keep a random share of the games, such as 0.01 or 1%. Every run picks\n"
                  "the same games"},
                 criteria_.sample);
  arguments.number({"--seed", "N", "Pick a different sample for each N (default: 0)"},
                   {0, INT64_MAX}, criteria_.seed);
  arguments.need("--seed", {"--sample"});
  arguments.flag("--invert", "Keep the games that the filters and --sample would leave out",
                 criteria_.is_inverted);
  declare_repeats(arguments);
  arguments.number({"--first", "N", "Stop after N games have been selected"}, {1, INT64_MAX},
                   first_);
  arguments.begin_group("Options");
}

void GameOptions::declare_by_tags(Arguments& arguments) {
  arguments.texts({"--player", "NAME",
                   "Keep games in which either player's name contains this text, or has\n"
                   "these words in any order"},
                  criteria_.players);
  arguments.texts(
      {"--exact-player", "NAME", "Keep games in which this is either player's whole name"},
      criteria_.exact_players);
  arguments.choice({"--colour,--color", "COLOUR",
                    "Keep games in which --player or --exact-player had this colour: white\n"
                    "or black"},
                   {"white", "black"}, criteria_.colour);
  arguments.texts({"--white", "NAME", "Like --player, but match only White's name"},
                  criteria_.whites);
  arguments.texts({"--black", "NAME", "Like --player, but match only Black's name"},
                  criteria_.blacks);
  arguments.number({"--min-rating", "N", "Keep games in which both players are rated at least N"},
                   kAmount, criteria_.min_rating);
  arguments.number({"--max-rating", "N", "Keep games in which both players are rated at most N"},
                   kAmount, criteria_.max_rating);
  arguments.text({"--since", "DATE",
                  "Keep games played on or after YYYY, YYYY-MM or YYYY-MM-DD. A game with\n"
                  "an unknown month or day is kept if it could be in the range"},
                 criteria_.since);
  arguments.text({"--until", "DATE", "Keep games played on or before this date"}, criteria_.until);
  arguments.texts({"--eco", "CODES", "Keep games whose ECO tag matches, as in B90, B9 or B20-B99"},
                  criteria_.ecos);
  arguments.texts({"--result", "RESULT", "Keep games with this result: 1-0, 0-1, draw or *"},
                  criteria_.results);
  arguments.texts({"--time-control", "NAME",
                   "Keep games of this speed (bullet, blitz, rapid, classical or\n"
                   "correspondence), or with a time control such as 180+2"},
                  criteria_.time_controls);
  arguments.texts({"--tag", "NAME=VALUE",
                   "Keep games whose tag has this value. You can also write NAME!=VALUE,\n"
                   "NAME~REGEX, NAME>=N or NAME<=N"},
                  criteria_.tags);
  arguments.texts({"--tag-list", "NAME=FILE",
                   "Keep games whose tag equals one of the lines of this UTF-8 file"},
                  tag_lists_);
}

void GameOptions::declare_by_moves(Arguments& arguments) {
  arguments.number({"--min-plies", "N", "Keep games of at least N plies (half-moves)"}, kAmount,
                   criteria_.min_plies);
  arguments.number({"--max-plies", "N", "Keep games of at most N plies"}, kAmount,
                   criteria_.max_plies);
  arguments.texts({"--position", "FEN",
                   "Keep games whose main line reaches this position. Castling and en\n"
                   "passant rights are ignored"},
                  criteria_.positions);
  arguments.texts({"--material", "PIECES",
                   "Keep games that have exactly this material in two positions in a row,\n"
                   "as in KRPvKR. A star after a piece means any number of them"},
                  criteria_.materials);
  arguments.texts({"--pattern", "PIECES",
                   "Keep games in which these pieces stand on these squares at once, as in\n"
                   "the pattern 'Bh7 Ng5 kg8'. Capital letters are White's pieces"},
                  criteria_.patterns);
  arguments.texts({"--outcome", "NAME",
                   "Keep games that ended this way, such as checkmate, resignation or time"},
                  criteria_.outcomes);
  arguments.flag("--has-evals", "Keep games that have evals on the main line",
                 criteria_.needs_evals);
  arguments.flag("--only-valid", "Keep only games that can be replayed", criteria_.needs_valid);
  arguments.text({"--rejects", "FILE",
                  "Like --only-valid, but write the games that cannot be replayed to this\n"
                  "file"},
                 outputs_->paths[RejectsStream]);
}

void GameOptions::declare_repeats(Arguments& arguments) {
  arguments.flag("--dedupe", "Drop a game that has the same moves and players as an earlier one",
                 dedupes_);
  arguments.flag("--dedupe-moves",
                 "Drop a game that has the same moves as an earlier one, whoever played",
                 dedupes_moves_);
  arguments.flag("--dedupe-near",
                 "Like --dedupe, but the last four plies of a long game may differ", dedupes_near_);
  arguments.text(
      {"--duplicates", "FILE", "List the dropped duplicates in this .csv or .jsonl file"},
      outputs_->paths[DuplicatesStream]);
  arguments.need("--duplicates", kDedupeOptions);
}

void GameOptions::declare_strip(Arguments& arguments) {
  arguments.flag("--strip", "Remove the input's comments, glyphs and variations", inputs_.strips);
}

Inputs GameOptions::inputs() const {
  Inputs inputs = inputs_;
  inputs.reading.notation = notation_named(notation_);
  if (!letters_.empty()) inputs.reading.letters = read_piece_letters(letters_);
  if (!letters_.empty() && inputs.reading.notation == Notation::Descriptive) {
    throw std::invalid_argument("--piece-letters is for algebraic notation only");
  }
  Criteria criteria = criteria_;
  for (const std::string& text : tag_lists_) {
    if (text.ends_with("=-") && std::ranges::count(inputs.paths, io::kStandardStream) > 0)
      throw std::invalid_argument("--tag-list and the games cannot both come from standard input");
    inputs.other_paths.push_back(
        criteria.tag_lists.emplace_back(std::make_shared<TagList>(text))->path());
  }
  Criteria only_inverted;
  only_inverted.is_inverted = true;
  if (criteria == only_inverted)
    throw std::invalid_argument("--invert needs a filter, such as --player or --min-rating");
  criteria.has_rejects = !outputs_->paths[RejectsStream].empty();
  if (criteria != Criteria{}) inputs.criteria = criteria;
  if (!aliases_.empty()) read_aliases(inputs);
  if (dedupes_ || dedupes_moves_ || dedupes_near_)
    inputs.dedupe = {dedupes_moves_ ? Sameness::Moves : Sameness::Game, dedupes_near_};
  inputs.first = first_;
  return inputs;
}

void GameOptions::read_aliases(Inputs& inputs) const {
  if (aliases_ == io::kStandardStream && std::ranges::count(inputs.paths, aliases_) > 0)
    throw std::invalid_argument("--aliases and the games cannot both come from standard input");
  inputs.aliases = std::make_shared<Aliases>(aliases_);
  inputs.other_paths.push_back(aliases_);
  if (const Aliases::Spellings* const student = inputs.aliases->find(outputs_->student))
    outputs_->student = student->front();
}

Notation notation_named(const std::string& name) {
  return name.empty() ? Notation::San
                      : static_cast<Notation>(std::ranges::find(kNotationNames, name) -
                                              kNotationNames.begin());
}

void declare_openings(Arguments& arguments, OutputPaths& outputs) {
  arguments.texts({"--openings", "PATH",
                   "Name openings from Lichess's tables: a .tsv file or a folder of them"},
                  outputs.openings);
}

void declare_overwrite(Arguments& arguments, OutputPaths& outputs) {
  arguments.flag("--overwrite", "Let -o replace an input file even if games or notes would be lost",
                 outputs.overwrites);
  arguments.need("--overwrite", {"--output"});
}

void declare_tables(Arguments& arguments, OutputPaths& outputs, Searches searches) {
  const auto declare = [&](Stream stream, const std::string& help) {
    arguments.text({std::string(kStreamOptions[stream]), "FILE", help}, outputs.paths[stream]);
  };
  arguments.begin_group(
      "Reports (name a table .csv or .jsonl, and add .zst or .gz to compress it)");
  declare(MovesStream, "Write a table with a row for each move");
  declare(GamesStream, "Write a table with a row for each game");
  declare(PlayersStream, "Write a table with a row for each player");
  declare(PageStream, "Write a web page with charts and a board, which works offline");
  arguments.texts(
      {"--column", "TAG", "Add this tag as a column to --games and --moves (repeatable)"},
      outputs.tables.tags);
  arguments.text(
      {"--student", "NAME", "Make the web page, any puzzles and the summary about this player"},
      outputs.student);
  declare_openings(arguments, outputs);
  // The job refuses them, and says which command has them.
  if (searches == Searches::No) arguments.begin_group("");
  declare(CandidatesStream,
          "Write a table with a row for each move that `annotate --lines` scored");
  declare(PuzzlesStream,
          "Write the positions in which exactly one move wins, or the mistakes of\n"
          "--student, as a table or as a .pgn file");
  arguments.begin_group("Options");
}

void require_tables_for_options(const OutputPaths& outputs) {
  if (!outputs.tables.tags.empty() && !outputs.has_any({GamesStream, MovesStream}))
    throw std::invalid_argument("--column needs --games or --moves");
  if (!outputs.openings.empty() && !outputs.names_openings())
    throw std::invalid_argument("--openings needs --games, --puzzles or --html");
}

void PgnOptions::declare(Arguments& arguments, OutputPaths& outputs) {
  arguments.text({"-o,--output", "FILE",
                  "Write the games to this file instead of standard output. A name that\n"
                  "ends in .zst or .gz is compressed"},
                 outputs.paths[MainStream]);
  declare_overwrite(arguments, outputs);
  arguments.flag("--no-pgn", "Write only the reports, and no PGN", has_no_pgn_);
  arguments.exclude("--no-pgn", "--output");
}

void PgnOptions::apply(OutputPaths& outputs) const {
  if (!has_no_pgn_) return;
  if (!outputs.has_tables())
    throw std::invalid_argument("with --no-pgn there is nothing to write; see --games and --html");
  outputs.paths[MainStream].clear();
}

}  // namespace warpmate::cli
