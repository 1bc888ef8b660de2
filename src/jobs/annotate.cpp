#include <mutex>

#include "jobs/jobs.hpp"
#include "pgn/writer.hpp"
#include "pipeline/searching.hpp"
#include "report/annotated_pgn.hpp"
#include "report/comment_commands.hpp"

namespace warpmate {
namespace {

/// An engine that fails for good ends the reading, but the games that are done are still written.
class EngineFailure {
 public:
  void note(const uci::EngineError& error) {
    const std::scoped_lock lock(mutex_);
    if (cause_.empty()) cause_ = error.what();
  }
  /// Empty until then.
  [[nodiscard]] std::string cause() const {
    const std::scoped_lock lock(mutex_);
    return cause_;
  }

 private:
  mutable std::mutex mutex_;
  std::string cause_;
};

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

std::string joined(std::span<const std::string> words) {
  std::string text;
  for (const std::string& word : words) text.append(word) += '\n';
  return text;
}

/// Each is empty at its default, so that an option that a later release adds changes nothing.
Settings settings_of(const AnnotateJob& job, const Authors& authors, const OpeningBook& book) {
  const Inputs& inputs = job.inputs;
  const auto flag = [](bool is_set) { return is_set ? "yes" : ""; };
  const auto number = [](std::uint64_t value) { return value > 0 ? std::to_string(value) : ""; };
  Settings settings{
      {"--effort or --nodes", number(job.settings.nodes)},
      {"the network", authors.network},
      {"the engine", authors.engine},
      {"--engine-option", job.engine ? joined(job.engine->engine.options) : ""},
      {"--engine-scale", number(job.engine ? job.engine->scale_percent : 0)},
      {"--verify-nodes", number(job.engine_verifies ? job.settings.verifier_nodes : 0)},
      {"--keep-evals", flag(job.keeps_evals)},
      {"the search for puzzles", flag(job.settings.finds_puzzles)},
      {"--openings", number(book.checksum())},
      {"--encoding", pgn::folded(inputs.encoding)},
      {"--from-notation", flag(inputs.reading.notation == Notation::Descriptive)},
      {"--piece-letters", joined(inputs.reading.letters)},
      {"--strip", flag(inputs.strips)},
      {"--dedupe", inputs.dedupe ? (*inputs.dedupe == Sameness::Game ? "game" : "moves") : ""},
      {"--first", number(inputs.first)},
      {"the selection of games", inputs.criteria ? describe(*inputs.criteria) : ""},
      {"--shard",
       job.shard ? std::to_string(job.shard->index) + '/' + std::to_string(job.shard->count) : ""}};
  std::erase_if(settings, [](const auto& setting) { return setting.second.empty(); });
  return settings;
}

void write_notes(Entry& entry, std::string_view tag, const Outputs& outputs) {
  write_annotated(entry.output, entry.game, entry.notes, tag);
  entry.is_annotated = true;
  entry.facts.moves.reserve(entry.notes.moves.size());
  for (const MoveNote& note : entry.notes.moves) entry.facts.moves.push_back(note.facts);
  entry.facts.puzzles = std::move(entry.notes.puzzles);
  outputs.add_rows_of_output(entry);
}

}  // namespace

Totals run_job(const AnnotateJob& job, const DeviceChoice& devices, Observer& observer,
               const std::stop_token& stop) {
  Outputs outputs(job.outputs);
  std::unique_ptr<Backend> engine = job.engine ? uci::make_backend(*job.engine, stop) : nullptr;
  const bool engine_searches = engine && !job.engine_verifies;
  AnalysisSettings settings = job.settings;
  settings.adapts = !engine_searches;
  settings.verifier = job.engine_verifies ? engine.get() : nullptr;
  if (engine) observer.on_backend(*engine);
  const Authors authors{engine_searches ? "" : job.network.id, engine ? engine->name() : "",
                        job.keeps_evals};
  const std::string tag = provenance(settings, authors);

  EngineFailure failure;
  const auto search = [&](Entries entries, Backend& backend, const std::stop_token& token) {
    try {
      if (failure.cause().empty())
        return analyse_games(entries, settings, job.keeps_evals, backend, token);
    } catch (const uci::EngineError& error) {
      failure.note(error);
    }
    for (Entry* const entry : entries) entry->engine_failed = true;
  };
  const auto finish = [&](Entry& entry) {
    if (entry.is_valid() && !entry.engine_failed) return write_notes(entry, tag, outputs);
    pgn::write_unchanged(entry.output, entry.game.record);
  };
  Plan plan{.search = search_on(devices, *job.network.network, settings.nodes, job.cross_checks,
                                observer, search),
            .finish = finish,
            .resume = job.resume,
            .shard = job.shard,
            .failure = [&] { return failure.cause(); }};
  plan.resume->settings = settings_of(job, authors, outputs.book());
  if (engine_searches || job.own_backend) {
    plan.search->large_input = 0;
    plan.search->open = [&](bool /*input_is_large*/) {
      Backends backends;
      backends.push_back(engine_searches ? std::move(engine) : job.own_backend());
      return backends;
    };
  }
  return run_plan(job.inputs, plan, outputs, devices.threads(), observer, stop);
}

}  // namespace warpmate
