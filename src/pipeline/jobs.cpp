#include "pipeline/jobs.hpp"

#include <atomic>
#include <mutex>
#include <utility>

#include "io/output.hpp"
#include "io/paths.hpp"
#include "pgn/writer.hpp"
#include "report/annotated_pgn.hpp"
#include "report/comment_commands.hpp"

namespace warpmate {
namespace {

using Entries = std::span<Entry* const>;

bool is_valid(const Entry& entry) { return entry.game.status == GameStatus::Ok; }

void add_to(Totals& totals, const Entry& entry) {
  const CheckedGame& game = entry.game;
  if (!game.record.is_first_part) return;
  ++totals.games;
  if (game.is_position) ++totals.position_lines;
  if (game.status == GameStatus::Invalid) ++totals.invalid;
  if (game.status == GameStatus::Skipped) ++totals.skipped;
  if (is_valid(entry)) totals.plies += game.moves.size();
  for (const pgn::Diagnostic& diagnostic : game.diagnostics.all()) {
    if (severity_of(diagnostic.code) == pgn::Severity::Warning) ++totals.warnings;
  }
  totals.positions += entry.positions;
  totals.nodes += entry.notes.nodes + entry.evaluation.nodes;
  for (const MoveNote& note : entry.notes.moves) {
    ++totals.judgements[static_cast<std::size_t>(note.judgement)];
  }
}

/// An engine that fails for good ends the reading, but the games that are done are still written.
class EngineFailure {
 public:
  void note(const uci::EngineError& error) {
    std::call_once(once_, [&] { cause_ = error.what(); });
    has_happened_ = true;
  }
  [[nodiscard]] bool has_happened() const { return has_happened_; }

  [[noreturn]] void report(io::Sink& output) const {
    const std::string name = output.set_aside();
    throw uci::EngineError(cause_ + ". The games so far are in " +
                           (name.empty() ? "the output" : name) +
                           "; any that are not done are copied unchanged");
  }

 private:
  std::once_flag once_;
  std::string cause_;
  std::atomic<bool> has_happened_ = false;
};

/// What the jobs differ in.
struct Plan {
  Content content;
  std::string output{io::kStandardStream};
  std::optional<SearchStage> search;
  std::function<void(Entry&)> finish;
  const EngineFailure* failure = nullptr;
};

Totals run_plan(const Inputs& inputs, const Plan& plan, int threads, Observer& observer,
                const std::stop_token& stop) {
  Reader reader(inputs, plan.content);
  const std::unique_ptr<io::Sink> output = io::open_output(plan.output);
  const CastlingRules position_rules =
      plan.search ? CastlingRules::Chess960 : CastlingRules::Inferred;
  Totals totals;
  const auto prepare = [&](Entry& entry) {
    if (entry.game.record.is_first_part) check(entry.game, position_rules);
    if (is_valid(entry)) entry.positions = entry.game.moves.size() + 1;
  };
  const auto write = [&](const Entry& entry) {
    add_to(totals, entry);
    for (const pgn::Diagnostic& diagnostic : entry.game.diagnostics.all()) {
      if (plan.search) observer.on_diagnostic(entry.game, diagnostic);
    }
    if (entry.output.empty()) return;
    observer.on_output();
    output->write(entry.output);
  };
  const auto has_failed = [&] { return plan.failure != nullptr && plan.failure->has_happened(); };
  run_stages({.read =
                  [&](const std::stop_token& token) {
                    return has_failed() ? nullptr : reader.next(token);
                  },
              .prepare = prepare,
              .search = plan.search,
              .finish = plan.finish,
              .write = write,
              .report = [&](const Progress& progress) { observer.on_progress(progress); }},
             threads, stop);
  if (has_failed()) plan.failure->report(*output);
  output->commit();
  return totals;
}

/// `run` gets only the valid entries.
SearchStage search_on(const DeviceChoice& devices, const Network& network, std::uint32_t nodes,
                      Observer& observer, decltype(SearchStage::run) run) {
  const auto open = [&devices, &network, &observer](bool input_is_large) {
    Backends backends = devices.open(input_is_large, network);
    for (const std::unique_ptr<Backend>& backend : backends) observer.on_backend(*backend);
    return backends;
  };
  auto run_valid = [run = std::move(run)](Entries entries, Backend& backend,
                                          const std::stop_token& stop) {
    std::vector<Entry*> valid(entries.begin(), entries.end());
    std::erase_if(valid, [](const Entry* entry) { return !is_valid(*entry); });
    if (!valid.empty()) run(valid, backend, stop);
  };
  return {nodes, devices.large_input(nodes), open, std::move(run_valid)};
}

void analyse_games(Entries entries, const AnalysisSettings& settings, bool keeps_evals,
                   Backend& backend, const std::stop_token& stop) {
  std::vector<MainLine> games;
  std::vector<std::vector<std::optional<Eval>>> evals(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const CheckedGame& game = entries[i]->game;
    if (keeps_evals) evals[i] = written_evals(game.written);
    games.push_back({game.start, game.moves, evals[i]});
  }
  std::vector<GameNotes> notes = analyse(games, settings, backend, stop);
  for (std::size_t i = 0; i < entries.size(); ++i) entries[i]->notes = std::move(notes[i]);
}

void score_positions(Entries entries, Backend& backend) {
  std::vector<Position> positions;
  for (const Entry* const entry : entries) positions.push_back(entry->game.start);
  const std::vector<Score> scores = backend.evaluate(positions);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    entries[i]->evaluation.eval = Eval::from_score(scores[i], positions[i].side_to_move());
  }
}

/// Each position is a unit of its own, so that its result does not depend on its neighbours.
void search_positions(Entries entries, std::uint32_t nodes, Backend& backend,
                      const std::stop_token& stop) {
  Batch batch;
  for (const Entry* const entry : entries) {
    const SearchJob job{.position = entry->game.start, .nodes = nodes};
    batch.add_unit({&job, 1});
  }
  const std::vector<SearchResult> results = backend.search(batch, stop);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const SearchResult& result = results[i];
    const Move* const line = result.line.moves.data();
    entries[i]->evaluation = {Eval::from_score(result.score, entries[i]->game.start.side_to_move()),
                              {line, line + result.line.length},
                              result.depth,
                              result.nodes};
  }
}

}  // namespace

Totals run_job(const AnnotateJob& job, const DeviceChoice& devices, Observer& observer,
               const std::stop_token& stop) {
  std::unique_ptr<Backend> engine = job.engine ? uci::make_backend(*job.engine, stop) : nullptr;
  const bool engine_searches = engine && !job.engine_verifies;
  AnalysisSettings settings = job.settings;
  settings.adapts = !engine_searches;
  settings.verifier = job.engine_verifies ? engine.get() : nullptr;
  if (engine) observer.on_backend(*engine);
  const std::string tag = provenance(settings, {engine_searches ? "" : job.network.id,
                                                engine ? engine->name() : "", job.keeps_evals});

  EngineFailure failure;
  const auto search = [&](Entries entries, Backend& backend, const std::stop_token& token) {
    try {
      if (!failure.has_happened())
        return analyse_games(entries, settings, job.keeps_evals, backend, token);
    } catch (const uci::EngineError& error) {
      failure.note(error);
    }
    for (Entry* const entry : entries) entry->engine_failed = true;
  };
  const auto finish = [&](Entry& entry) {
    if (is_valid(entry) && !entry.engine_failed) {
      write_annotated(entry.output, entry.game, entry.notes, tag);
    } else {
      pgn::write_unchanged(entry.output, entry.game.record);
    }
  };
  Plan plan{.content = Content::Games,
            .output = job.output,
            .search = search_on(devices, *job.network.network, settings.nodes, observer, search),
            .finish = finish,
            .failure = &failure};
  if (engine_searches) {
    plan.search->large_input = 0;
    plan.search->open = [&](bool /*input_is_large*/) {
      Backends backends;
      backends.push_back(std::move(engine));
      return backends;
    };
  }
  return run_plan(job.inputs, plan, devices.threads(), observer, stop);
}

Totals run_job(const ValidateJob& job, int threads, Observer& observer,
               const std::stop_token& stop) {
  const auto finish = [&](Entry& entry) {
    if (job.jsonl) {
      if (entry.game.record.is_first_part) entry.output = validation_json(entry.game) + '\n';
      return;
    }
    for (const pgn::Diagnostic& diagnostic : entry.game.diagnostics.all()) {
      if (job.errors_only && severity_of(diagnostic.code) != pgn::Severity::Error) continue;
      entry.output.append(diagnostic_line(entry.game, diagnostic)) += '\n';
    }
  };
  const Plan plan{.content = Content::Either, .search = std::nullopt, .finish = finish};
  return run_plan(job.inputs, plan, threads, observer, stop);
}

Totals run_job(const EvaluateJob& job, const DeviceChoice& devices, Observer& observer,
               const std::stop_token& stop) {
  const auto search = [&](Entries entries, Backend& backend, const std::stop_token& token) {
    if (job.nodes == 0) return score_positions(entries, backend);
    search_positions(entries, job.nodes, backend, token);
  };
  const auto finish = [&](Entry& entry) {
    if (job.jsonl ? !entry.game.record.is_first_part : !is_valid(entry)) return;
    entry.output = (job.jsonl ? evaluation_json : evaluation_line)(entry.game, entry.evaluation);
    entry.output += '\n';
  };
  const Plan plan{.content = Content::Positions,
                  .search = search_on(devices, *job.network.network, job.nodes, observer, search),
                  .finish = finish};
  return run_plan(job.inputs, plan, devices.threads(), observer, stop);
}

}  // namespace warpmate
