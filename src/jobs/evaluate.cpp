#include <fmt/format.h>

#include <algorithm>

#include "analysis/line_search.hpp"
#include "analysis/syzygy/tablebases.hpp"
#include "engine/version.hpp"
#include "game/position_line.hpp"
#include "jobs/engine_failure.hpp"
#include "jobs/evaluation_output.hpp"
#include "jobs/jobs.hpp"
#include "jobs/pass/files.hpp"
#include "jobs/supply.hpp"

namespace warpmate {
namespace {

void score_positions(Entries<PositionEntry> entries, Backend& backend, const Tablebases* tables) {
  std::vector<Position> positions;
  for (const PositionEntry* const entry : entries) positions.push_back(entry->game.end);
  const std::vector<Score> scores = backend.evaluate(positions);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Score score = tables != nullptr ? tables->corrected(positions[i], scores[i]) : scores[i];
    entries[i]->evaluation.eval = Eval::from_score(score, positions[i].side_to_move());
  }
}

ScoredLine line_found_by(const SearchResult& result, const Position& position) {
  const Move* const moves = result.line.moves.data();
  return {Eval::from_score(result.score, position.side_to_move()),
          {moves, moves + result.line.length}};
}

void note_result(PositionEntry& entry, const SearchResult& result) {
  ScoredLine best = line_found_by(result, entry.game.end);
  entry.evaluation = {best.eval, std::move(best.moves), result.depth, result.nodes};
}

void note_lines(PositionEntry& entry, const LineSearch& search,
                std::span<const SearchResult> results, std::size_t count) {
  const std::vector<SearchResult> lines = search.lines(results);
  note_result(entry, lines.empty() ? search.own(results).front() : lines.front());
  std::uint64_t nodes = 0;
  for (const SearchResult& result : search.own(results)) nodes += result.nodes;
  entry.evaluation.nodes = nodes;
  std::vector<ScoredLine>& kept = entry.evaluation.lines.emplace();
  for (const SearchResult& line : std::span(lines).first(std::min(lines.size(), count)))
    kept.push_back(line_found_by(line, entry.game.end));
}

/// Each position has units of its own, so that its result does not depend on its neighbours.
std::unique_ptr<SearchPlan> plan_searches(Entries<PositionEntry> entries, const EvaluateJob& job) {
  Batch batch;
  std::vector<LineSearch> searches;
  for (const PositionEntry* const entry : entries) {
    const SearchRequest first{.position = entry->game.end, .nodes = job.nodes};
    if (job.engine) batch.add_game(first.position, {});
    if (job.lines == 0) batch.add_unit({&first, 1});
    if (job.lines > 0) searches.emplace_back(batch, first, job.lines);
  }
  return plan_of(std::move(batch), [entries, searches, &job](std::span<const SearchResult> found) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
      job.lines == 0 ? note_result(*entries[i], found[i])
                     : note_lines(*entries[i], searches[i], found, job.lines);
    }
  });
}

std::unique_ptr<SearchStage> make_stage(BackendSupply supply, const EvaluateJob& job,
                                        const Tablebases* tables) {
  if (job.nodes == 0) {
    return make_batching_stage(std::move(supply),
                               [tables](Entries<PositionEntry> entries, Backend& backend) {
                                 score_positions(entries, backend, tables);
                               });
  }
  // Short searches share a plan, which would otherwise cost more than they do.
  constexpr std::uint32_t kLeastNodesAPlan = 10'000;
  return make_streaming_stage(std::move(supply),
                              {.nodes = job.nodes,
                               .items_a_plan = std::max(kLeastNodesAPlan / job.nodes, 1U),
                               .plan = [&job, tables](Entries<PositionEntry> entries) {
                                 return with_tablebases(plan_searches(entries, job), tables);
                               }});
}

/// A position that only the engine cannot search counts as an invalid line.
void give_up_position(PositionEntry& entry, const std::exception_ptr& cause,
                      EngineFailure& failure) {
  try {
    std::rethrow_exception(cause);
  } catch (const uci::GameError& error) {
    CheckedGame& line = entry.game;
    line.status = GameStatus::Invalid;
    line.diagnostics.add(pgn::Code::InvalidFen, line.written.start,
                         fmt::format("the engine cannot search this position: {}", error.what()));
    line.diagnostics.locate(line.record.text, line.record.start);
  } catch (const uci::EngineError& error) {
    entry.is_abandoned = true;
    failure.note(error);
  }
}

std::unique_ptr<SearchStage> make_engine_stage(std::unique_ptr<Backend>& engine,
                                               const EvaluateJob& job, const Tablebases* tables,
                                               EngineFailure& failure) {
  const auto open = [&engine](bool /*input_is_large*/) {
    Backends backends;
    backends.push_back(std::move(engine));
    return backends;
  };
  return make_streaming_stage(
      {open}, {.nodes = job.nodes,
               .plan =
                   [&job, tables](Entries<PositionEntry> one) {
                     return with_tablebases(plan_searches(one, job), tables);
                   },
               .give_up =
                   [&failure](Entries<PositionEntry> one, const std::exception_ptr& cause) {
                     give_up_position(*one.front(), cause, failure);
                   }});
}

/// Completes what the search has found.
void conclude(PositionEntry& entry, const EvaluateJob& job) {
  Evaluation& found = entry.evaluation;
  found.is_test = job.tests;
  if (job.lines > 0 && !entry.is_valid()) found.lines.emplace();
  if (job.tests && entry.is_valid() && !entry.is_abandoned) {
    found.is_solved = read_test(entry.game)
                          .is_solved_by(found.line.empty() ? Move{} : found.line.front(),
                                        found.eval, entry.game.end.side_to_move());
  }
  entry.tally.nodes = found.nodes;
  entry.tally.is_solved = found.is_solved;
}

Settings settings_of(const EvaluateJob& job, const Backend* engine, const Tablebases* tables,
                     bool is_json) {
  using namespace setting;
  Settings settings;
  settings.set(kNodes, std::to_string(job.nodes));
  settings.set(kEncoding, pgn::folded(job.inputs.encoding));
  settings.set(kJsonLines, is_json ? "yes" : "");
  if (job.lines > 0) settings.set(kLines, std::to_string(job.lines));
  settings.set(kTest, job.tests ? "yes" : "");
  if (tables != nullptr) settings.set(kSyzygy, tables->description());
  if (engine != nullptr) {
    settings.set(kEngine, engine->name());
    settings.set(kEngineOptions, digest_of(job.engine->engine.options));
    settings.set(kEngineArguments, digest_of(job.engine->engine.arguments));
    settings.set(kEngineLimit, job.engine->limit.description());
    settings.set(kEngineScale, std::to_string(job.engine->scale_percent));
  } else {
    settings.set(kSearch, std::to_string(kSearchVersion), kBuiltIn);
    settings.set(kNetwork, job.networks.id, job.networks.is_default ? kBuiltIn : "");
  }
  return settings;
}

}  // namespace

Totals run_job(const EvaluateJob& job, const DeviceChoice& devices, Observer& observer,
               const std::stop_token& stop) {
  if (job.nodes == 0 && (job.tests || job.engine || job.lines > 0))
    throw std::invalid_argument(
        "--test, --lines and --engine need a search, so --nodes must be above 0");
  Inputs inputs = check_files(job.inputs, Content::Positions, job.outputs, MainOutput::Other);
  inputs.reading.position_rules = CastlingRules::Chess960;
  const bool is_json = format_of(job) == EvaluationFormat::Json;
  const std::unique_ptr<const Tablebases> tables = open_tablebases(job.syzygy);
  Outputs outputs(job.outputs);
  std::unique_ptr<Backend> engine = job.engine ? uci::make_backend(*job.engine, stop) : nullptr;
  if (engine) observer.on_backend(*engine);
  EngineFailure failure;
  const std::unique_ptr<SearchStage> search =
      engine ? make_engine_stage(engine, job, tables.get(), failure)
             : make_stage(supply_of(devices, job.networks.view(), job.nodes, false, observer), job,
                          tables.get());
  const auto finish = [&](Entry& entry) { conclude(static_cast<PositionEntry&>(entry), job); };
  Pass pass{.intake = {Content::Positions, std::make_unique<PositionEntry>},
            .search = search.get(),
            .steps = {{.finish = finish}, writing_evaluations(job, outputs)},
            .resume = job.resume};
  failure.add_to(pass, outputs);
  pass.resume->settings = settings_of(job, engine.get(), tables.get(), is_json);
  return run_pass(inputs, pass, outputs, devices.threads(), observer, stop);
}

}  // namespace warpmate
