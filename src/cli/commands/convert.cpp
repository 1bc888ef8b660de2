#include <fmt/core.h>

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
            "Write games as clean PGN: select, dedupe, repair or change their notation",
            {"warpmate convert twic/ --dedupe --repair -o clean.pgn",
             "warpmate convert month.pgn.zst --min-rating 2400 --strip -o strong.pgn.zst",
             "warpmate convert book.pgn --from-notation descriptive"}};
  }

  void declare(Arguments& arguments) override {
    arguments.text({"-o,--output", "FILE", "Write here; .zst or .gz compresses"}, job_.output);
    arguments.choice({"--notation", "NAME", "san (default), descriptive or uci"}, kNotationNames,
                     notation_);
    arguments.flag("--repair", "Replace a wrong move, where only one change makes the game legal",
                   repairs_);
    games_.declare_strip(arguments);
    declare_strict(arguments, strict_);
    declare_threads(arguments, devices_.threads);
    games_.declare(arguments, "INPUT", "PGN");
  }

  ExitCode run(const std::stop_token& stop) override {
    job_.inputs = games_.inputs();
    job_.inputs.reading.repairs = repairs_;
    job_.notation = notation_named(notation_);
    Monitor monitor("game", job_.output == "-");
    const Totals totals = run_job(job_, devices_.choice().threads(), monitor, stop);
    monitor.close();
    const std::uint64_t repaired = totals.codes[static_cast<std::size_t>(pgn::Code::RepairedMove)];
    log(LogLevel::Info, fmt::format("Converted {} in {}{}", count_of(totals.valid(), "game"),
                                    duration_text(monitor.stopwatch().seconds()),
                                    repairs_ ? ", and repaired " + with_commas(repaired) : ""));
    summarise_other_games(totals, "Copied unchanged");
    return strict_ && totals.has_diagnostics() ? ExitCode::Findings : ExitCode::Done;
  }

 private:
  ConvertJob job_;
  GameOptions games_;
  std::string notation_;
  bool repairs_ = false;
  bool strict_ = false;
  DeviceOptions devices_;
};

}  // namespace

std::unique_ptr<Command> make_convert() { return std::make_unique<Convert>(); }

}  // namespace warpmate::cli
