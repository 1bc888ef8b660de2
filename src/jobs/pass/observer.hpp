#pragma once

#include <string>

#include "backend/backend.hpp"
#include "game/checked_game.hpp"
#include "pipeline/runner.hpp"

namespace warpmate {

/// Hears of a job as it runs, on the thread that started it. This one ignores it all.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void on_backend(const Backend& /*backend*/) {}
  /// Not for the games that `validate` selects, since theirs are its output.
  virtual void on_diagnostic(const CheckedGame& /*game*/, const pgn::Diagnostic& /*diagnostic*/) {}
  virtual void on_progress(const Progress& /*progress*/) {}
  /// Something is about to be written to the output.
  virtual void on_output() {}
  /// This one may come from any thread.
  virtual void on_notice(const std::string& /*sentence*/) {}
};

}  // namespace warpmate
