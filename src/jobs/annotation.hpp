// How one game gets its notes. The command, the library and the Python module all go this way.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "analysis/effort.hpp"
#include "backend/scheduler.hpp"
#include "engine/loaded_networks.hpp"
#include "report/pgn/annotated_pgn.hpp"
#include "report/student.hpp"
#include "uci/client/backend.hpp"

namespace warpmate {

/// All that decides a game's notes, as the user chose it.
struct Annotation {
  Effort effort = kStandard;
  AnalysisSettings settings;  // apart from what the effort decides
  LoadedNetworks networks;
  std::string syzygy;  // the folders of tables, if any
  bool keeps_evals = false;
  /// Someone's engine, which does all the searching or only verifies.
  std::optional<uci::BackendOptions> engine;
  bool engine_verifies = false;

  [[nodiscard]] bool engine_searches() const { return engine && !engine_verifies; }
};

/// Any number of threads may use it, on different games. Their status must be Ok.
class GameAnnotator {
 public:
  /// Opens the tables and starts the engine, if there are any.
  GameAnnotator(const Annotation& annotation, const std::stop_token& stop);
  GameAnnotator(const GameAnnotator&) = delete;
  GameAnnotator& operator=(const GameAnnotator&) = delete;
  ~GameAnnotator();

  [[nodiscard]] const AnalysisSettings& settings() const { return settings_; }
  [[nodiscard]] const Authors& authors() const { return authors_; }
  /// The value of the Warpmate tag.
  [[nodiscard]] const std::string& tag() const { return tag_; }
  /// Null if there is none. One that does all the searching may be taken away.
  [[nodiscard]] std::unique_ptr<Backend>& engine() { return engine_; }

  /// The game's searches, which set `notes` when they are done. If there is a student, the puzzles
  /// are that player's errors.
  [[nodiscard]] std::unique_ptr<SearchPlan> plan(const CheckedGame& game, GameNotes& notes,
                                                 const std::optional<Student>& student = {}) const;

 private:
  bool keeps_evals_;
  std::unique_ptr<const Tablebases> tables_;
  std::unique_ptr<Backend> engine_;
  AnalysisSettings settings_;
  Authors authors_;
  std::string tag_;
};

}  // namespace warpmate
