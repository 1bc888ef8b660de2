#include <fmt/format.h>

#include <algorithm>

#include "analysis/tablebases.hpp"
#include "game/position_line.hpp"
#include "io/file_check.hpp"
#include "jobs/engine_failure.hpp"
#include "jobs/files.hpp"
#include "jobs/jobs.hpp"
#include "pipeline/searching.hpp"
#include "warpmate/engine/version.hpp"

namespace warpmate {
namespace {

void score_positions(Entries entries, Backend& backend, const Tablebases* tables) {
  std::vector<Position> positions;
  for (const Entry* const entry : entries) positions.push_back(entry->game.end);
  const std::vector<Score> scores = backend.evaluate(positions);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Score score = tables != nullptr ? tables->corrected(positions[i], scores[i]) : scores[i];
    entries[i]->evaluation.eval = Eval::from_score(score, positions[i].side_to_move());
  }
}

void note_results(Entries entries, std::span<const SearchResult> results) {
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const SearchResult& result = results[i];
    const Move* const line = result.line.moves.data();
    entries[i]->evaluation = {Eval::from_score(result.score, entries[i]->game.end.side_to_move()),
                              {line, line + result.line.length},
                              result.depth,
                              result.nodes};
  }
}

/// Each position is a unit of its own, so that its result does not depend on its neighbours.
std::unique_ptr<SearchPlan> plan_searches(Entries entries, std::uint32_t nodes,
                                          bool is_for_engine) {
  Batch batch;
  for (const Entry* const entry : entries) {
    const SearchJob job{.position = entry->game.end, .nodes = nodes};
    if (is_for_engine) batch.add_game(job.position, {});
    batch.add_unit({&job, 1});
  }
  return plan_of(std::move(batch),
                 [entries](std::span<const SearchResult> found) { note_results(entries, found); });
}

std::unique_ptr<SearchStage> make_stage(BackendSupply supply, std::uint32_t nodes,
                                        const Tablebases* tables) {
  if (nodes == 0) {
    return make_batching_stage(std::move(supply), [tables](Entries entries, Backend& backend) {
      score_positions(entries, backend, tables);
    });
  }
  // Short searches share a plan, which would otherwise cost more than they do.
  constexpr std::uint32_t kLeastNodesAPlan = 10'000;
  return make_streaming_stage(
      std::move(supply), {.nodes = nodes,
                          .entries_a_plan = std::max(kLeastNodesAPlan / nodes, 1U),
                          .plan = [=](Entries entries) {
                            return with_tablebases(plan_searches(entries, nodes, false), tables);
                          }});
}

/// A position that only the engine cannot search counts as an invalid line.
void give_up_position(Entry& entry, const std::exception_ptr& cause, EngineFailure& failure) {
  try {
    std::rethrow_exception(cause);
  } catch (const uci::GameError& error) {
    CheckedGame& line = entry.game;
    line.status = GameStatus::Invalid;
    line.diagnostics.add(pgn::Code::InvalidFen, line.written.start,
                         fmt::format("the engine cannot search this position: {}", error.what()));
    line.diagnostics.locate(line.record.text, line.record.start);
  } catch (const uci::EngineError& error) {
    entry.engine_failed = true;
    failure.note(error);
  }
}

std::unique_ptr<SearchStage> make_engine_stage(std::unique_ptr<Backend>& engine,
                                               std::uint32_t nodes, const Tablebases* tables,
                                               EngineFailure& failure) {
  const auto open = [&engine](bool /*input_is_large*/) {
    Backends backends;
    backends.push_back(std::move(engine));
    return backends;
  };
  return make_streaming_stage(
      {open},
      {.nodes = nodes,
       .plan =
           [=](Entries one) { return with_tablebases(plan_searches(one, nodes, true), tables); },
       .give_up =
           [&failure](Entries one, const std::exception_ptr& cause) {
             give_up_position(*one.front(), cause, failure);
           }});
}

void score_test(Entry& entry) {
  Evaluation& found = entry.evaluation;
  found.test_id = "";
  if (!entry.is_valid()) return;
  const TestPosition test = read_test(entry.game);
  found.test_id = test.id;
  found.is_solved = test.is_solved_by(found.line.empty() ? Move{} : found.line.front(), found.eval,
                                      entry.game.end.side_to_move());
}

/// By `--jsonl` or by the output's name.
bool writes_json(const EvaluateJob& job) {
  const std::string& path = job.outputs.paths[MainStream];
  const std::string suffix = io::content_suffix(path);
  const bool is_json = job.jsonl || suffix == ".jsonl" || suffix == ".ndjson" || suffix == ".json";
  io::require_format("--output", path, is_json ? ".jsonl" : ".tsv");
  return is_json;
}

Settings settings_of(const EvaluateJob& job, const Backend* engine, const Tablebases* tables,
                     bool is_json) {
  using namespace setting;
  Settings settings;
  settings.set(kNodes, std::to_string(job.nodes));
  settings.set(kEncoding, pgn::folded(job.inputs.encoding));
  settings.set(kJsonLines, is_json ? "yes" : "");
  settings.set(kTest, job.tests ? "yes" : "");
  if (tables != nullptr) settings.set(kSyzygy, tables->description());
  if (engine != nullptr) {
    settings.set(kEngine, engine->name());
    settings.set(kEngineOptions, fmt::to_string(fmt::join(job.engine->engine.options, "\n")));
    settings.set(kEngineArguments, fmt::to_string(fmt::join(job.engine->engine.arguments, "\n")));
    settings.set(kEngineLimit, job.engine->limit.description());
    settings.set(kEngineScale, std::to_string(job.engine->scale_percent));
  } else {
    settings.set(kSearch, std::to_string(kSearchVersion), kBuiltIn);
    settings.set(kNetwork, job.network.id, job.network.id == embedded_network_id() ? kBuiltIn : "");
  }
  return settings;
}

}  // namespace

Totals run_job(const EvaluateJob& job, const DeviceChoice& devices, Observer& observer,
               const std::stop_token& stop) {
  if (job.nodes == 0 && (job.tests || job.engine))
    throw std::invalid_argument("--test and --engine need a search, so --nodes must be above 0");
  const Inputs inputs = check_files(job.inputs, Content::Positions, job.outputs, MainOutput::Other);
  const bool is_json = writes_json(job);
  const std::unique_ptr<const Tablebases> tables = open_tablebases(job.syzygy);
  Outputs outputs(job.outputs);
  std::unique_ptr<Backend> engine = job.engine ? uci::make_backend(*job.engine, stop) : nullptr;
  if (engine) observer.on_backend(*engine);
  EngineFailure failure;
  const std::unique_ptr<SearchStage> search =
      engine ? make_engine_stage(engine, job.nodes, tables.get(), failure)
             : make_stage(supply_of(devices, *job.network.network, job.nodes, false, observer),
                          job.nodes, tables.get());
  const auto finish = [&](Entry& entry) {
    if (entry.engine_failed || (is_json ? !entry.game.record.is_first_part : !entry.is_valid()))
      return;
    if (job.tests) score_test(entry);
    entry.output = (is_json ? evaluation_json : evaluation_line)(entry.game, entry.evaluation);
    entry.output += '\n';
  };
  Plan plan{.content = Content::Positions,
            .search = search.get(),
            .finish = finish,
            .resume = job.resume,
            .failure = [&] { return failure.cause(); }};
  plan.resume->settings = settings_of(job, engine.get(), tables.get(), is_json);
  return run_plan(inputs, plan, outputs, devices.threads(), observer, stop);
}

}  // namespace warpmate
