#include <fmt/format.h>

#include <algorithm>

#include "analysis/eval_book.hpp"
#include "analysis/game_analysis.hpp"
#include "analysis/tablebases.hpp"
#include "jobs/engine_failure.hpp"
#include "jobs/files.hpp"
#include "jobs/jobs.hpp"
#include "jobs/supply.hpp"
#include "pgn/writer.hpp"
#include "report/annotated_pgn.hpp"
#include "report/own_notes.hpp"
#include "warpmate/engine/version.hpp"

namespace warpmate {
namespace {

std::unique_ptr<SearchPlan> plan_for(Entry& entry, AnalysisSettings settings, bool keeps_evals,
                                     const std::optional<Student>& student) {
  const std::optional<Color> side = student ? student->color_in(entry.game.written) : std::nullopt;
  if (student && !side) settings.finds_puzzles = false;
  return plan_annotation(entry.game, settings, keeps_evals, side, entry.notes);
}

/// An engine may be unable to play from a set-up position. One that fails in a game that could have
/// been played over the board is broken, and its other answers are in doubt too.
void give_up(Entry& entry, const std::exception_ptr& cause, EngineFailure& failure) {
  CheckedGame& game = entry.game;
  try {
    std::rethrow_exception(cause);
  } catch (const uci::EngineError& error) {
    const bool is_ordinary =
        game.start == Position::start() && std::ranges::none_of(game.moves, &Move::is_null);
    if (is_ordinary || dynamic_cast<const uci::GameError*>(&error) == nullptr) {
      entry.engine_failed = true;
      return failure.note(error);
    }
    const pgn::Tag* const fen = game.written.find_tag("FEN");
    const std::string_view text = game.record.text;
    game.status = GameStatus::Skipped;
    game.diagnostics.add(pgn::Code::UnsupportedVariant, fen != nullptr ? fen->value : text,
                         fmt::format("the game is copied unchanged: {}", error.what()));
    game.diagnostics.locate(text, game.record.start);
  }
}

std::string joined(std::span<const std::string> words) {
  std::string text;
  for (const std::string& word : words) text += word + '\n';
  return text;
}

}  // namespace

std::unique_ptr<SearchPlan> plan_annotation(const CheckedGame& game,
                                            const AnalysisSettings& settings, bool keeps_evals,
                                            std::optional<Color> student, GameNotes& notes) {
  const Evals evals = keeps_evals ? read_evals(game) : Evals();
  const std::vector<std::size_t> unjudged = unjudged_moves(game, keeps_evals);
  const auto marks = keeps_evals ? earlier_marks(game) : std::vector<std::optional<Mark>>();
  return plan_analysis({game.start, game.moves, evals, student, unjudged, marks}, settings, notes);
}

AnalysisSettings AnnotateJob::analysis() const {
  AnalysisSettings whole = effort.applied_to(settings);
  whole.adapts = !engine_searches();
  if (engine_searches()) whole.nodes = effort.engine_nodes;
  if (engine) whole.confirms_marks = false;
  return whole;
}

std::vector<std::string> details_of(const AnnotateJob& job, const Tablebases* tables) {
  std::vector<std::string> details;
  if (job.settings.uses_book) details.push_back(fmt::format("book {}", embedded_book().id()));
  if (tables != nullptr) details.push_back(fmt::format("syzygy {} men", tables->men()));
  if (!job.engine) return details;
  if (job.engine_verifies) {
    const std::string limit = job.engine->limit.description();
    details.push_back(limit.empty() ? fmt::format("verify nodes {}", job.settings.verifier_nodes)
                                    : fmt::format("verify {}", limit));
  }
  if (job.engine->scale_percent != 100)
    details.push_back(fmt::format("scale {}", job.engine->scale_percent));
  const uci::EngineSettings& engine = job.engine->engine;
  if (!engine.options.empty()) details.push_back("options " + digest_of(engine.options));
  if (!engine.arguments.empty()) details.push_back("args " + digest_of(engine.arguments));
  return details;
}

namespace {

Settings settings_of(const AnnotateJob& job, const Authors& authors, const Outputs& outputs,
                     const Tablebases* tables) {
  using namespace setting;
  const Inputs& inputs = job.inputs;
  const auto flag = [](bool is_set) { return is_set ? "yes" : ""; };
  const auto number = [](std::uint64_t value) { return value > 0 ? std::to_string(value) : ""; };
  const std::string_view effort = job.effort.name;
  const std::uint32_t verifier_nodes = job.engine_verifies ? job.settings.verifier_nodes : 0;
  Settings settings;
  settings.set(kSearch, number(kSearchVersion), kBuiltIn);
  const bool is_unconfirmed = !job.effort.confirms_marks && !job.engine;
  settings.set(kNodes, number(job.analysis().nodes) + (is_unconfirmed ? " unconfirmed" : ""),
               effort);
  settings.set(kNetwork, authors.network, job.networks.is_default ? kBuiltIn : "");
  if (job.settings.uses_book) {
    settings.set(kBook, embedded_book().id(), kBuiltIn);
  } else {
    settings.set(kBook, "none");
  }
  if (tables != nullptr) settings.set(kSyzygy, tables->description());
  settings.set(kEngine, authors.engine);
  settings.set(kEngineOptions, job.engine ? digest_of(job.engine->engine.options) : "");
  settings.set(kEngineArguments, job.engine ? digest_of(job.engine->engine.arguments) : "");
  settings.set(kEngineLimit, job.engine ? job.engine->limit.description() : "");
  settings.set(kEngineScale, number(job.engine ? job.engine->scale_percent : 0));
  settings.set(kVerifyNodes, number(verifier_nodes),
               verifier_nodes == 2 * job.effort.engine_nodes ? effort : "");
  settings.set(kKeepEvals, flag(job.keeps_evals));
  settings.set(kFindPuzzles, flag(job.settings.finds_puzzles));
  settings.set(kLines, number(job.settings.lines));
  settings.set(kOpenings, number(outputs.book().checksum()));
  settings.set(kColumns, joined(job.outputs.tables.tags));
  if (outputs.student()) settings.set(kStudent, outputs.student()->key());
  settings.set(kEncoding, pgn::folded(inputs.encoding));
  settings.set(kDescriptive, flag(inputs.reading.notation == Notation::Descriptive));
  settings.set(kPieceLetters, joined(inputs.reading.letters));
  settings.set(kStrip, flag(inputs.strips));
  if (const std::optional<RepeatRule> rule = inputs.dedupe) {
    settings.set(kDedupe, fmt::format("{}{}", rule->sameness == Sameness::Game ? "game" : "moves",
                                      rule->takes_near ? " near" : ""));
  }
  settings.set(kFirst, number(inputs.first));
  if (inputs.criteria) settings.set(kSelection, describe(*inputs.criteria));
  if (job.shard) settings.set(kShard, fmt::format("{}/{}", job.shard->index, job.shard->count));
  return settings;
}

void write_notes(Entry& entry, std::string_view tag, const Outputs& outputs) {
  AddedNotes added = add_notes(entry.game, entry.notes, tag, outputs.page_has_room());
  entry.has_marks_of_others = added.has_marks_of_others;
  if (outputs.has_pgn() && !write_or_refuse(entry.output, entry.game, Notation::San)) return;
  entry.is_annotated = true;
  entry.facts = facts_of(entry.notes);
  if (outputs.book().checksum() != 0) entry.facts.opening = outputs.book().find(entry.game);
  outputs.add_rows(entry, evals_of(entry.notes), std::move(added.remarks));
}

/// A refusal must not come after hours of searching, so files are checked in a first reading. If an
/// input is a pipe, this gives the check for the job's own reading.
std::optional<ReplacedInput> check_replaced_input(const Inputs& inputs, bool keeps_evals,
                                                  const std::string& tag, int threads,
                                                  Observer& observer, const std::stop_token& stop) {
  if (inputs.protected_path.empty()) return std::nullopt;
  ReplacedInput replaced(inputs.protected_path, {.strips = inputs.strips,
                                                 .replaces_evals = !keeps_evals,
                                                 .replaces_unreadable_evals = true,
                                                 .tag = tag,
                                                 .drops_repeats = inputs.dedupe.has_value()});
  if (!std::ranges::all_of(inputs.paths, io::can_read_twice)) return replaced;
  run_first_reading(inputs, {.replaced_input = &replaced}, threads, observer, stop);
  return std::nullopt;
}

}  // namespace

Totals run_job(const AnnotateJob& job, const DeviceChoice& devices, Observer& observer,
               const std::stop_token& stop) {
  const Inputs inputs = check_files(job.inputs, Content::Games, job.outputs,
                                    job.shard ? MainOutput::Part : MainOutput::Games);
  const std::unique_ptr<const Tablebases> tables = open_tablebases(job.syzygy);
  OutputPaths paths = job.outputs;
  paths.tables.lines = job.settings.lines;
  Outputs outputs(paths);
  std::unique_ptr<Backend> engine = job.engine ? uci::make_backend(*job.engine, stop) : nullptr;
  const bool engine_searches = job.engine_searches();
  AnalysisSettings settings = job.analysis();
  settings.tablebases = tables.get();
  settings.verifier = job.engine_verifies ? engine.get() : nullptr;
  if (engine) observer.on_backend(*engine);
  const Authors authors{engine_searches ? "" : job.networks.id, engine ? engine->name() : "",
                        job.keeps_evals, details_of(job, tables.get()),
                        engine_searches ? job.engine->limit.description() : ""};
  const std::string tag = provenance(job.effort, authors);

  std::optional<ReplacedInput> replaced =
      check_replaced_input(inputs, job.keeps_evals, tag, devices.threads(), observer, stop);

  EngineFailure failure;
  const auto plan_game = [&](Entries one) -> std::unique_ptr<SearchPlan> {
    Entry& entry = *one.front();
    entry.engine_failed = !failure.cause().empty();
    return entry.engine_failed ? nullptr
                               : plan_for(entry, settings, job.keeps_evals, outputs.student());
  };
  const auto open_own = [&](bool /*input_is_large*/) {
    Backends backends;
    backends.push_back(engine_searches ? std::move(engine) : job.own_backend());
    return backends;
  };
  const std::unique_ptr<SearchStage> search = make_streaming_stage(
      engine_searches || job.own_backend
          ? BackendSupply{open_own}
          : supply_of(devices, job.networks.view(), settings.nodes, job.cross_checks, observer),
      {.nodes = settings.nodes,
       .verifier = settings.verifier,
       .plan = plan_game,
       .give_up = [&](Entries one, const std::exception_ptr& cause) {
         give_up(*one.front(), cause, failure);
       }});
  const auto finish = [&](Entry& entry) {
    if (entry.is_valid() && !entry.engine_failed) return write_notes(entry, tag, outputs);
    pgn::write_unchanged(entry.output, entry.game.record);
  };
  Plan plan{.search = search.get(),
            .finish = finish,
            .replaced_input = replaced ? &*replaced : nullptr,
            .resume = job.resume,
            .shard = job.shard,
            .failure = [&] { return failure.cause(); }};
  plan.reads_evals = job.keeps_evals;
  plan.resume->settings = settings_of(job, authors, outputs, tables.get());
  return run_plan(inputs, plan, outputs, devices.threads(), observer, stop);
}

}  // namespace warpmate
