#include <fmt/format.h>

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/options/game_options.hpp"
#include "cli/options/options.hpp"
#include "cli/terminal/log.hpp"
#include "cli/terminal/monitor.hpp"
#include "cli/terminal/summaries.hpp"

namespace warpmate::cli {
namespace {

class Convert final : public Command {
 public:
  [[nodiscard]] Description describe() const override {
    return {"convert",
            "Select, deduplicate, repair, sort or split games, and write clean PGN",
            {"warpmate convert twic/ --dedupe --repair -o clean.pgn",
             "warpmate convert month.pgn.zst --min-rating 2400 --strip -o strong.pgn.zst",
             "warpmate convert twic/ --dedupe-near --keep best --split-by ECO -o openings/",
             "warpmate convert twic/ --aliases names.csv --sort date,Event,Round -o sorted.pgn",
             "warpmate convert twic/ --from-ply 8 --to-ply 8 --distinct -o openings.epd",
             "warpmate convert book.pgn --from-notation descriptive"}};
  }

  void declare(Arguments& arguments) override {
    arguments.text({"-o,--output", "FILE",
                    "Write to this file instead of standard output. Add .zst or .gz to\n"
                    "compress it. A .epd or .fen file gets positions instead of games"},
                   job_.outputs.paths[MainStream]);
    declare_overwrite(arguments, job_.outputs);
    arguments.choice(
        {"--notation", "NAME", "Write moves in this notation: san (default), descriptive or uci"},
        kNotationNames, notation_);
    arguments.flag("--repair", "Correct a wrong move or result, if only one correction is possible",
                   repairs_);
    arguments.choice(
        {"--keep", "COPY", "Choose which copy of a duplicate to keep: first (default) or best"},
        {"first", "best"}, kept_);
    arguments.flag("--add-openings", "Add the tags ECO and Opening to games that lack them",
                   job_.adds_openings);
    declare_openings(arguments, job_.outputs);
    arguments.texts({"--set-tag", "NAME=VALUE", "Set this tag in every game (repeatable)"},
                    job_.set_tags);
    arguments.texts({"--drop-tag", "NAME",
                     "Remove this tag from every game (repeatable). A tag that PGN requires,\n"
                     "such as Site, becomes a question mark"},
                    job_.dropped_tags);
    arguments.texts({"--sort", "KEYS",
                     "Sort by date, rating, plies or any tags, as in Event,-date. A minus\n"
                     "sign reverses the order of that key"},
                    sort_keys_);
    games_.declare_strip(arguments);
    declare_strict(arguments, strict_);
    declare_threads(arguments, devices_.threads);
    arguments.begin_group("Splitting (-o then names a folder)");
    arguments.number({"--split-games", "N", "Write N games to each file"}, {1, INT64_MAX},
                     split_games_);
    arguments.text({"--split-by", "TAG",
                    "Write one file for each value of this tag. Year is taken from the date\n"
                    "if there is no such tag"},
                   split_tag_);
    arguments.choice(
        {"--split-suffix", "SUFFIX", "End the files' names in .pgn (default), .pgn.zst or .pgn.gz"},
        {".pgn", ".pgn.zst", ".pgn.gz"}, split_suffix_);
    arguments.begin_group("Listing positions (when -o ends in .epd or .fen)");
    constexpr Range kPlies{0, pgn::kMaxPlies};
    arguments.number({"--from-ply", "N",
                      "Begin at the position after N plies, where 0 is the start (default: 1)"},
                     kPlies, from_ply_);
    arguments.number({"--to-ply", "N", "End at the position after N plies"}, kPlies, to_ply_);
    arguments.flag("--distinct", "Write each position only once, ignoring its move counters",
                   job_.writes_positions_once);
    games_.declare(arguments, "INPUT", "PGN", job_.outputs);
    arguments.need("--keep", kDedupeOptions);
    arguments.need("--openings", {"--add-openings"});
    arguments.need("--split-suffix", {"--split-games", "--split-by"});
  }

  ExitCode run(const std::stop_token& stop) override {
    job_.inputs = games_.inputs();
    job_.inputs.reading.repairs = repairs_;
    job_.notation = notation_named(notation_);
    job_.keeps_best = kept_ == "best";
    job_.split = split_rule();
    if (!sort_keys_.empty()) job_.sort_keys = fmt::to_string(fmt::join(sort_keys_, ","));
    refuse_idle_options();
    job_.plies = ply_range();
    Monitor monitor("game", std::ranges::count(job_.outputs.paths, "-") > 0);
    const Totals totals = run_job(job_, devices_.choice().threads(), monitor, stop);
    monitor.close();
    const auto found = [&](pgn::Code code) { return totals.codes[static_cast<std::size_t>(code)]; };
    const std::uint64_t repaired =
        found(pgn::Code::RepairedMove) + found(pgn::Code::RepairedResult);
    log(LogLevel::Info, fmt::format("Converted {} in {}{}", count_of(totals.valid(), "game"),
                                    duration_text(monitor.stopwatch().seconds()),
                                    repairs_ ? ", and repaired " + with_commas(repaired) : ""));
    if (job_.split) log(LogLevel::Info, "Split into " + count_of(totals.split_files, "file"));
    if (job_.position_format())
      log(LogLevel::Info, "Wrote " + count_of(totals.positions, "position"));
    summarise_other_games(totals,
                          job_.position_format() ? "Without positions" : "Copied unchanged");
    return strict_ && totals.has_diagnostics() ? ExitCode::FaultsFound : ExitCode::Done;
  }

 private:
  [[nodiscard]] std::optional<SplitRule> split_rule() const {
    if (split_tag_.empty() && split_games_ == 0) return std::nullopt;
    if (!split_tag_.empty() && !pgn::is_tag_name(split_tag_))
      refuse_value("--split-by", split_tag_, "a tag's name");
    SplitRule rule{split_tag_, static_cast<std::uint64_t>(split_games_)};
    if (!split_suffix_.empty()) rule.suffix = split_suffix_;
    return rule;
  }

  [[nodiscard]] PlyRange ply_range() const {
    PlyRange plies;
    if (from_ply_ >= 0) plies.first = from_ply_;
    if (to_ply_ >= 0) plies.last = to_ply_;
    if (plies.last < plies.first)
      refuse_value("--to-ply", std::to_string(to_ply_),
                   "at least --from-ply, which is 1 by default");
    return plies;
  }

  /// A list of positions has no moves, tags or notes, and PGN has whole games.
  void refuse_idle_options() const {
    const bool lists_positions = job_.position_format().has_value();
    for (const auto& [is_given, name] :
         {std::pair(!notation_.empty(), "--notation"),
          std::pair(job_.adds_openings, "--add-openings"), std::pair(job_.inputs.strips, "--strip"),
          std::pair(!job_.set_tags.empty(), "--set-tag"),
          std::pair(!job_.dropped_tags.empty(), "--drop-tag"),
          std::pair(!sort_keys_.empty(), "--sort")}) {
      if (!is_given || !lists_positions) continue;
      throw std::invalid_argument(fmt::format("{} needs PGN as the output, and {} lists positions",
                                              name, job_.outputs.paths[MainStream]));
    }
    for (const auto& [is_given, name] :
         {std::pair(from_ply_ >= 0, "--from-ply"), std::pair(to_ply_ >= 0, "--to-ply"),
          std::pair(job_.writes_positions_once, "--distinct")}) {
      if (is_given && !lists_positions)
        throw std::invalid_argument(fmt::format("{} needs -o FILE.epd or -o FILE.fen", name));
    }
  }

  ConvertJob job_;
  GameOptions games_;
  std::string notation_;
  std::string kept_;
  std::int64_t split_games_ = 0;
  std::string split_tag_;
  std::string split_suffix_;
  std::vector<std::string> sort_keys_;
  std::int64_t from_ply_ = -1, to_ply_ = -1;  // negative unless they are given
  bool repairs_ = false;
  bool strict_ = false;
  DeviceOptions devices_;
};

}  // namespace

std::unique_ptr<Command> make_convert() { return std::make_unique<Convert>(); }

}  // namespace warpmate::cli
