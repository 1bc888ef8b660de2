#include "warpmate/engine/perft.hpp"

#include <cstdio>
#include <map>
#include <stdexcept>

#include "commands.hpp"
#include "figures.hpp"
#include "log.hpp"
#include "warpmate/chess/movegen.hpp"
#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate::cli {
namespace {

class Perft final : public Command {
 public:
  [[nodiscard]] Description describe() const override {
    return {"perft",
            "Count the move sequences of a given length",
            {"warpmate perft --depth 6",
             "warpmate perft --fen '4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1' --depth 4 --divide"}};
  }

  void declare(Arguments& arguments) override {
    constexpr std::int64_t kMaxDepth = 64;
    arguments.text({"--fen", "FEN", "The position (default: the standard start)"}, fen_);
    arguments.number({"--depth", "N", "Plies in each sequence (required)"}, {0, kMaxDepth}, depth_);
    arguments.require("--depth");
    arguments.flag("--divide", "Also print the count after each first move", divide_);
  }

  ExitCode run(const std::stop_token& stop) override {
    const Position position = read_position();
    const int depth = static_cast<int>(depth_);
    const Stopwatch stopwatch;
    const std::uint64_t total =
        divide_ && depth > 0 ? divide(position, depth, stop) : perft(position, depth, stop);
    std::puts(std::to_string(total).c_str());
    std::fflush(stdout);
    log(LogLevel::Info, "Counted " + count_of(total, "node") + " in " +
                            duration_text(stopwatch.seconds()) + " (" +
                            stopwatch.rate(total, "nodes") + ")");
    return ExitCode::Done;
  }

 private:
  [[nodiscard]] Position read_position() const {
    const ParsedFen parsed = parse_fen(fen_);
    if (!parsed.ok()) {
      throw std::invalid_argument("the FEN is invalid: " +
                                  std::string(warpmate::describe(parsed.error)));
    }
    for (const FenWarning warning : parsed.warnings) {
      log(LogLevel::Warning, "warpmate: warning: " + std::string(warpmate::describe(warning)));
    }
    return parsed.position;
  }

  static std::uint64_t divide(const Position& position, int depth, const std::stop_token& stop) {
    std::map<std::string, Move> moves;
    for (const Move move : MoveList(position)) {
      moves.emplace(to_uci(move, has_chess960_rights(position)), move);
    }
    std::uint64_t total = 0;
    for (const auto& [name, move] : moves) {
      const std::uint64_t count = perft(position.after(move), depth - 1, stop);
      std::puts((name + ": " + std::to_string(count)).c_str());
      total += count;
    }
    return total;
  }

  std::string fen_{kStartFen};
  std::int64_t depth_ = 0;
  bool divide_ = false;
};

}  // namespace

std::unique_ptr<Command> make_perft() { return std::make_unique<Perft>(); }

}  // namespace warpmate::cli
