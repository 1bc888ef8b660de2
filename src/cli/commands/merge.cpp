#include "cli/commands/commands.hpp"
#include "cli/options/game_options.hpp"
#include "cli/options/options.hpp"
#include "cli/terminal/monitor.hpp"
#include "cli/terminal/summaries.hpp"

namespace warpmate::cli {
namespace {

class Merge final : public Command {
 public:
  [[nodiscard]] Description describe() const override {
    return {"merge",
            "Join the parts that `annotate --shard` wrote into one file",
            {"warpmate merge month.part-*.pgn.zst -o month.pgn.zst --games games.csv"}};
  }

  void declare(Arguments& arguments) override {
    arguments.inputs("PART",
                     "Name every part of one job, in any order, or the folder that has them",
                     job_.parts);
    pgn_.declare(arguments, job_.outputs);
    declare_threads(arguments, devices_.threads);
    declare_tables(arguments, job_.outputs, Searches::Yes);
  }

  ExitCode run(const std::stop_token& stop) override {
    pgn_.apply(job_.outputs);
    require_tables_for_options(job_.outputs);
    Monitor monitor("game", true);
    const Totals totals = run_job(job_, devices_.choice().threads(), monitor, stop);
    monitor.close();
    summarise_notes(totals, job_.outputs.student);
    return ExitCode::Done;
  }

 private:
  MergeJob job_;
  PgnOptions pgn_;
  DeviceOptions devices_;
};

}  // namespace

std::unique_ptr<Command> make_merge() { return std::make_unique<Merge>(); }

}  // namespace warpmate::cli
