#include <fmt/core.h>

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
            "Write games as clean PGN: select, dedupe, repair, split or change their notation",
            {"warpmate convert twic/ --dedupe --repair -o clean.pgn",
             "warpmate convert month.pgn.zst --min-rating 2400 --strip -o strong.pgn.zst",
             "warpmate convert twic/ --dedupe-near --keep best --split-by ECO -o openings/",
             "warpmate convert book.pgn --from-notation descriptive"}};
  }

  void declare(Arguments& arguments) override {
    arguments.text(
        {"-o,--output", "FILE", "Write here; .zst or .gz compresses; .epd lists positions"},
        job_.outputs.paths[MainStream]);
    declare_overwrite(arguments, job_.outputs);
    arguments.choice({"--notation", "NAME", "san (default), descriptive or uci"}, kNotationNames,
                     notation_);
    arguments.flag("--repair", "Replace a wrong move, where only one change makes the game legal",
                   repairs_);
    arguments.choice({"--keep", "COPY", "Of a repeated game: first (default) or best"},
                     {"first", "best"}, kept_);
    arguments.flag("--add-openings", "Set ECO and Opening where they are absent",
                   job_.adds_openings);
    declare_openings(arguments, job_.outputs);
    games_.declare_strip(arguments);
    declare_strict(arguments, strict_);
    declare_threads(arguments, devices_.threads);
    arguments.begin_group("Splitting into the folder that -o names");
    arguments.number({"--split-games", "N", "So many games a file"}, {1, INT64_MAX}, split_games_);
    arguments.text({"--split-by", "TAG", "A file for each value of this tag"}, split_tag_);
    arguments.choice({"--split-suffix", "SUFFIX", ".pgn (default), .pgn.zst or .pgn.gz"},
                     {".pgn", ".pgn.zst", ".pgn.gz"}, split_suffix_);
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
    refuse_idle_options();
    Monitor monitor("game", std::ranges::count(job_.outputs.paths, "-") > 0);
    const Totals totals = run_job(job_, devices_.choice().threads(), monitor, stop);
    monitor.close();
    const std::uint64_t repaired = totals.codes[static_cast<std::size_t>(pgn::Code::RepairedMove)];
    log(LogLevel::Info, fmt::format("Converted {} in {}{}", count_of(totals.valid(), "game"),
                                    duration_text(monitor.stopwatch().seconds()),
                                    repairs_ ? ", and repaired " + with_commas(repaired) : ""));
    if (job_.split) log(LogLevel::Info, "Split into " + count_of(totals.split_files, "file"));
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

  /// A list of positions has no moves, tags or notes.
  void refuse_idle_options() const {
    if (!job_.position_format()) return;
    for (const auto& [is_given, name] : {std::pair(!notation_.empty(), "--notation"),
                                         std::pair(job_.adds_openings, "--add-openings"),
                                         std::pair(job_.inputs.strips, "--strip")}) {
      if (!is_given) continue;
      throw std::invalid_argument(fmt::format("{} needs PGN as the output, and {} lists positions",
                                              name, job_.outputs.paths[MainStream]));
    }
  }

  ConvertJob job_;
  GameOptions games_;
  std::string notation_;
  std::string kept_;
  std::int64_t split_games_ = 0;
  std::string split_tag_;
  std::string split_suffix_;
  bool repairs_ = false;
  bool strict_ = false;
  DeviceOptions devices_;
};

}  // namespace

std::unique_ptr<Command> make_convert() { return std::make_unique<Convert>(); }

}  // namespace warpmate::cli
