#include "game_analysis.hpp"

#include <optional>

#include "analysis/eval_planner.hpp"
#include "analysis/puzzles/puzzles.hpp"
#include "analysis/syzygy/tablebases.hpp"
#include "candidates.hpp"
#include "marks.hpp"

namespace warpmate {
namespace {

class GameAnalysis final : public SearchPlan {
 public:
  GameAnalysis(const MainLine& game, const AnalysisSettings& settings, GameNotes& notes)
      : settings_(settings), student_(game.student), planner_(game, settings), notes_(notes) {}

  Round ask() override {
    Round round;
    for (; stage_ != Stage::Done; begin_next_stage()) {
      if (stage_ != Stage::Marking) planner_.ask(round.batch);
      if (marker_) marker_->ask(round.batch);
      if (puzzles_) puzzles_->ask(round.batch);
      if (round.batch.requests().empty()) continue;
      round.is_for_verifier = stage_ == Stage::Verifying;
      if (stage_ == Stage::Scoring) round.nodes_after = planner_.nodes_after(round.batch);
      if (marker_) round.nodes_after = marker_->nodes_after();
      break;
    }
    if (stage_ == Stage::Done && settings_.lines > 0 && !candidates_) {
      candidates_.emplace(planner_.scored(), settings_, notes_).ask(round.batch);
      if (round.batch.requests().empty()) candidates_->receive({});
    }
    return round;
  }

  void receive(std::span<const SearchResult> results) override {
    if (candidates_) return candidates_->receive(results);
    if (stage_ != Stage::Marking) planner_.receive(results);
    if (marker_) marker_->receive(results);
    if (puzzles_) puzzles_->receive(results);
  }

 private:
  /// Marks and puzzles need nothing of each other, and share their rounds.
  enum class Stage : std::uint8_t { Scoring, Verifying, Marking, Done };

  void begin_next_stage() {
    if (stage_ == Stage::Scoring && settings_.verifier != nullptr) {
      stage_ = Stage::Verifying;
      planner_.begin_verifying();
    } else if (stage_ != Stage::Marking) {
      stage_ = Stage::Marking;
      marker_.emplace(planner_.scored(), settings_);
      if (settings_.finds_puzzles) puzzles_.emplace(planner_.scored(), settings_, student_);
    } else {
      stage_ = Stage::Done;
      notes_ = planner_.notes();
      marker_->add_to(notes_);
      if (puzzles_) puzzles_->add_to(notes_);
    }
  }

  AnalysisSettings settings_;
  std::optional<Color> student_;
  Stage stage_ = Stage::Scoring;
  EvalPlanner planner_;
  std::optional<Marker> marker_;
  std::optional<PuzzleFinder> puzzles_;
  std::optional<CandidateFinder> candidates_;  // once the notes are otherwise done
  GameNotes& notes_;
};

}  // namespace

std::unique_ptr<SearchPlan> plan_analysis(const MainLine& game, const AnalysisSettings& settings,
                                          GameNotes& notes) {
  return with_tablebases(std::make_unique<GameAnalysis>(game, settings, notes),
                         settings.tablebases);
}

}  // namespace warpmate
