#include "jobs/annotation.hpp"

#include <fmt/format.h>

#include "analysis/eval_book/eval_book.hpp"
#include "analysis/game_analysis.hpp"
#include "analysis/syzygy/tablebases.hpp"
#include "game/facts/evals.hpp"
#include "report/pgn/own_notes.hpp"
#include "store/settings.hpp"

namespace warpmate {
namespace {

/// The fields of the Warpmate tag after the search's version. A default has none.
std::vector<std::string> details_of(const Annotation& chosen, const Tablebases* tables) {
  std::vector<std::string> details;
  if (chosen.settings.uses_book)
    details.push_back(fmt::format("book {}", embedded_eval_book().id()));
  if (tables != nullptr) details.push_back(fmt::format("syzygy {} men", tables->men()));
  if (!chosen.engine) return details;
  if (chosen.engine_verifies) {
    const std::string limit = chosen.engine->limit.description();
    details.push_back(limit.empty() ? fmt::format("verify nodes {}", chosen.settings.verifier_nodes)
                                    : fmt::format("verify {}", limit));
  }
  if (chosen.engine->scale_percent != 100)
    details.push_back(fmt::format("scale {}", chosen.engine->scale_percent));
  const uci::EngineSettings& engine = chosen.engine->engine;
  if (!engine.options.empty()) details.push_back("options " + digest_of(engine.options));
  if (!engine.arguments.empty()) details.push_back("args " + digest_of(engine.arguments));
  return details;
}

}  // namespace

GameAnnotator::GameAnnotator(const Annotation& annotation, const std::stop_token& stop)
    : keeps_evals_(annotation.keeps_evals),
      tables_(open_tablebases(annotation.syzygy)),
      engine_(annotation.engine ? uci::make_backend(*annotation.engine, stop) : nullptr),
      settings_(annotation.effort.applied_to(annotation.settings)),
      authors_{annotation.networks.id, engine_ ? engine_->name() : "", keeps_evals_,
               details_of(annotation, tables_.get())} {
  settings_.tablebases = tables_.get();
  if (engine_) settings_.confirms_marks = settings_.trusts_short_lines = false;
  if (annotation.engine_verifies) settings_.verifier = engine_.get();
  if (annotation.engine_searches()) {
    settings_.adapts = false;
    settings_.nodes = annotation.effort.engine_nodes;
    authors_.network.clear();
    authors_.limit = annotation.engine->limit.description();
  }
  tag_ = provenance(annotation.effort, authors_);
}

GameAnnotator::~GameAnnotator() = default;

std::unique_ptr<SearchPlan> GameAnnotator::plan(const CheckedGame& game, GameNotes& notes,
                                                const std::optional<Student>& student) const {
  const std::optional<Color> side = student ? student->color_in(game.written) : std::nullopt;
  AnalysisSettings settings = settings_;
  if (student && !side) settings.finds_puzzles = false;
  const Evals evals = keeps_evals_ ? read_evals(game) : Evals();
  const std::vector<std::size_t> unjudged = unjudged_moves(game, keeps_evals_);
  const auto marks = keeps_evals_ ? earlier_marks(game) : std::vector<std::optional<Mark>>();
  return plan_analysis({game.start, game.moves, evals, side, unjudged, marks}, settings, notes);
}

}  // namespace warpmate
