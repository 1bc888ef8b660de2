#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "analysis/game_analysis.hpp"
#include "jobs/files.hpp"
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

std::unique_ptr<SearchPlan> plan_for(Entry& entry, const AnalysisSettings& settings,
                                     bool keeps_evals) {
  const CheckedGame& game = entry.game;
  std::vector<std::optional<Eval>> evals;
  if (keeps_evals) evals = written_evals(game.written);
  return plan_analysis({game.start, game.moves, evals}, settings, entry.notes);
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
  const MainOutput games = job.inputs.selects() ? MainOutput::SomeGames : MainOutput::Games;
  const Inputs inputs =
      check_files(job.inputs, Content::Games, job.outputs, job.shard ? MainOutput::Part : games);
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
  const auto plan_game = [&](Entries one) -> std::unique_ptr<SearchPlan> {
    Entry& entry = *one.front();
    entry.engine_failed = !failure.cause().empty();
    return entry.engine_failed ? nullptr : plan_for(entry, settings, job.keeps_evals);
  };
  const auto open_own = [&](bool /*input_is_large*/) {
    Backends backends;
    backends.push_back(engine_searches ? std::move(engine) : job.own_backend());
    return backends;
  };
  const std::unique_ptr<SearchStage> search = make_streaming_stage(
      engine_searches || job.own_backend
          ? BackendSupply{open_own}
          : supply_of(devices, *job.network.network, settings.nodes, job.cross_checks, observer),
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
            .resume = job.resume,
            .shard = job.shard,
            .failure = [&] { return failure.cause(); }};
  plan.resume->settings = settings_of(job, authors, outputs.book());
  return run_plan(inputs, plan, outputs, devices.threads(), observer, stop);
}

}  // namespace warpmate
