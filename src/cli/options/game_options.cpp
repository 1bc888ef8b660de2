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
                   kinds + " files (also JSON exports, .zst, .gz, .bz2, .xz, .zip), folders, or -",
                   inputs_.paths);
  arguments.begin_group("Reading");
  declare_encoding(arguments, inputs_.encoding);
  arguments.choice({"--from-notation", "NAME", "descriptive, for moves such as P-K4"},
                   kNotationNames, notation_);
  arguments.text(
      {"--piece-letters", "LETTERS", "For king, queen, rook, bishop, knight: KDTLS in German"},
      letters_);
  arguments.text({"--aliases", "FILE", "Players' other names: CSV with the columns name and alias"},
                 aliases_);
  arguments.begin_group("Selecting games");
  declare_by_tags(arguments);
  declare_by_moves(arguments);
  arguments.text({"--sample", "FRACTION", "A random share, such as 0.01; the same in every run"},
                 criteria_.sample);
  arguments.number({"--seed", "N", "For another sample (default: 0)"}, {0, INT64_MAX},
                   criteria_.seed);
  arguments.need("--seed", {"--sample"});
  arguments.flag("--invert", "Keep the games that the options above would leave out",
                 criteria_.is_inverted);
  declare_repeats(arguments);
  arguments.number({"--first", "N", "Stop after this many games that are selected"}, {1, INT64_MAX},
                   first_);
  arguments.begin_group("Options");
}

void GameOptions::declare_by_tags(Arguments& arguments) {
  arguments.texts({"--player", "NAME", "Part of either player's name"}, criteria_.players);
  arguments.texts({"--exact-player", "NAME", "Either player's whole name"},
                  criteria_.exact_players);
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
  arguments.texts({"--tag", "NAME=VALUE", "Or NAME!=VALUE, NAME~REGEX, NAME>=N or NAME<=N"},
                  criteria_.tags);
  arguments.texts({"--tag-list", "NAME=FILE", "A tag whose value is one of the file's lines"},
                  tag_lists_);
}

void GameOptions::declare_by_moves(Arguments& arguments) {
  arguments.number({"--min-plies", "N", "In the main line"}, kAmount, criteria_.min_plies);
  arguments.number({"--max-plies", "N", "In the main line"}, kAmount, criteria_.max_plies);
  arguments.texts({"--position", "FEN", "A position that the main line reaches"},
                  criteria_.positions);
  arguments.texts({"--material", "MEN", "Such as KRPvKR or KBP*vKNP*, for two plies or more"},
                  criteria_.materials);
  arguments.texts({"--pattern", "MEN", "Men on squares, such as 'Bh7 Ng5 kg8'"},
                  criteria_.patterns);
  arguments.texts(
      {"--outcome", "NAME", "How the game ended, such as checkmate, resignation or time"},
      criteria_.outcomes);
  arguments.flag("--has-evals", "Games with evals on the main line", criteria_.needs_evals);
  arguments.flag("--only-valid", "Leave out games that cannot be replayed", criteria_.needs_valid);
  arguments.text({"--rejects", "FILE", "Leave them out, and write them here"},
                 outputs_->paths[RejectsStream]);
}

void GameOptions::declare_repeats(Arguments& arguments) {
  arguments.flag("--dedupe", "Drop a game that repeats an earlier one's moves and players",
                 dedupes_);
  arguments.flag("--dedupe-moves", "Drop it for its moves alone", dedupes_moves_);
  arguments.flag("--dedupe-near", "Drop it also if only its last four plies differ", dedupes_near_);
  arguments.text({"--duplicates", "FILE", "A table of the games so dropped: .csv or .jsonl"},
                 outputs_->paths[DuplicatesStream]);
  arguments.need("--duplicates", kDedupeOptions);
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
  arguments.texts({"--openings", "PATH", "Lichess's tables of openings: a .tsv file or a folder"},
                  outputs.openings);
}

void declare_overwrite(Arguments& arguments, OutputPaths& outputs) {
  arguments.flag("--overwrite", "Let -o replace an input even if games or notes are lost",
                 outputs.overwrites);
  arguments.need("--overwrite", {"--output"});
}

void declare_tables(Arguments& arguments, OutputPaths& outputs, Searches searches) {
  const auto declare = [&](Stream stream, const std::string& help) {
    arguments.text({std::string(kStreamOptions[stream]), "FILE", help}, outputs.paths[stream]);
  };
  arguments.begin_group("Tables (.csv or .jsonl, perhaps with .zst or .gz) and the page");
  declare(MovesStream, "A row for each move");
  declare(GamesStream, "A row for each game");
  declare(PlayersStream, "A row for each player");
  declare(PageStream, "One HTML file with charts and a board");
  arguments.texts({"--column", "TAG", "Give this tag a column in --games and --moves"},
                  outputs.tables.tags);
  arguments.text(
      {"--student", "NAME", "Make the page, the puzzles and the summary about this player"},
      outputs.student);
  declare_openings(arguments, outputs);
  // The job refuses them, and says which command has them.
  if (searches == Searches::No) arguments.begin_group("");
  declare(CandidatesStream, "With annotate's --lines, a row for each move that was scored");
  declare(PuzzlesStream, "Positions in which exactly one move wins; .pgn for games");
  arguments.begin_group("Options");
}

void require_tables_for_options(const OutputPaths& outputs) {
  if (!outputs.tables.tags.empty() && !outputs.has_any({GamesStream, MovesStream}))
    throw std::invalid_argument("--column needs --games or --moves");
  if (!outputs.openings.empty() && !outputs.names_openings())
    throw std::invalid_argument("--openings needs --games, --puzzles or --html");
}

void PgnOptions::declare(Arguments& arguments, OutputPaths& outputs) {
  arguments.text({"-o,--output", "FILE", "Write here; .zst or .gz compresses"},
                 outputs.paths[MainStream]);
  declare_overwrite(arguments, outputs);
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
