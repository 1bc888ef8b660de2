// Asks someone's engine for perft counts, and finds where it goes wrong.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "perft/counter.hpp"
#include "perft/engine_answer.hpp"
#include "uci/client/engine.hpp"

namespace warpmate {

/// The position in which an engine's moves are wrong.
struct EngineFault {
  std::string fen;
  std::vector<std::string> moves{};  // that lead there
  std::vector<std::string> missing{};
  std::vector<std::string> extra{};
  /// Sentences: one for each of those moves, then any on the cause.
  std::vector<std::string> reasons{};
};

class EnginePerft {
 public:
  EnginePerft(const uci::EngineSettings& settings, PerftCounter& truth, const std::stop_token& stop)
      : engine_(settings, stop), truth_(truth), stop_(stop) {}

  [[nodiscard]] const std::string& name() const { return engine_.name(); }
  /// False for Chess960 rights that the engine does not offer to play.
  [[nodiscard]] bool can_play(const Position& position) const;

  /// `depth` is at least 1.
  Count count(const Position& position, int depth);
  /// Nothing if the engine agrees with us, move by move.
  std::optional<EngineFault> find_fault(const Position& position, int depth);

 private:
  using Divide = PerftAnswer::Divide;

  PerftAnswer ask(const Position& start, std::span<const Move> moves, int depth);
  PerftAnswer ask_with(std::string_view command, const Position& start, std::span<const Move> moves,
                       int depth);
  /// For an engine that gives only totals. Nothing if the fault is in this position itself.
  std::optional<Divide> divide_by_totals(const Position& start, std::vector<Move> moves,
                                         const PerftAnswer& answer, EngineFault& fault);
  Divide true_divide(const Position& position, int depth);
  bool compare_moves(const Position& position, const Divide& found, EngineFault& fault) const;
  void blame_a_move(std::span<const Position> path, std::span<const Move> moves,
                    EngineFault& fault);

  uci::Engine engine_;
  PerftCounter& truth_;
  std::stop_token stop_;
  bool chess960_ = false;
  /// Ethereal, for one, takes `go perft` for a search, and counts on `perft`.
  std::string_view command_ = "go perft";
};

}  // namespace warpmate
