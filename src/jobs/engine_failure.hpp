#pragma once

#include <fmt/format.h>

#include <mutex>
#include <string>

#include "jobs/pass/pass.hpp"
#include "uci/client/engine.hpp"

namespace warpmate {

/// An engine that fails for good ends the reading, but what is done is still written.
class EngineFailure {
 public:
  void note(const uci::EngineError& error) {
    const std::scoped_lock lock(mutex_);
    if (cause_.empty()) cause_ = error.what();
  }
  [[nodiscard]] bool has_happened() const { return !cause().empty(); }

  /// Makes that pass end so. This and `outputs` must outlive it.
  void add_to(Pass& pass, Outputs& outputs) const {
    pass.intake.is_cut_short = [this] { return has_happened(); };
    const bool has_games = pass.intake.content == Content::Games;
    pass.steps.push_back({.end = [this, &outputs, has_games] {
      if (has_happened()) throw std::runtime_error(cause() + set_aside(outputs, has_games));
    }});
  }

 private:
  [[nodiscard]] std::string cause() const {
    const std::scoped_lock lock(mutex_);
    return cause_;
  }

  /// Says where the work so far is.
  static std::string set_aside(Outputs& outputs, bool has_games) {
    io::Output* const file = outputs.file(MainStream);
    if (file == nullptr) return "";
    if (!file->is_file()) file->finish();
    return fmt::format(". The {} so far are in {}; any that are not done are {}",
                       has_games ? "games" : "positions",
                       file->is_file() ? file->set_aside() : "the output",
                       has_games ? "copied unchanged" : "left out");
  }

  mutable std::mutex mutex_;
  std::string cause_;
};

}  // namespace warpmate
