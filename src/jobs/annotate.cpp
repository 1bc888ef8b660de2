#include <fmt/format.h>

#include <algorithm>

#include "analysis/eval_book/eval_book.hpp"
#include "analysis/syzygy/tablebases.hpp"
#include "engine/version.hpp"
#include "jobs/engine_failure.hpp"
#include "jobs/jobs.hpp"
#include "jobs/pass/eval_notices.hpp"
#include "jobs/pass/files.hpp"
#include "jobs/pass/replaced_input.hpp"
#include "jobs/supply.hpp"
#include "pgn/writer.hpp"
#include "report/pgn/annotated_pgn.hpp"
#include "report/tables/annotated_games.hpp"

namespace warpmate {
namespace {

struct GameEntry final : Entry {
  GameNotes notes;
};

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
      entry.is_abandoned = true;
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

Settings settings_of(const AnnotateJob& job, const GameAnnotator& annotator,
                     const Outputs& outputs) {
  using namespace setting;
  const Authors& authors = annotator.authors();
  const Tablebases* const tables = annotator.settings().tablebases;
  const Inputs& inputs = job.inputs;
  const auto flag = [](bool is_set) { return is_set ? "yes" : ""; };
  const auto number = [](std::uint64_t value) { return value > 0 ? std::to_string(value) : ""; };
  const std::string_view effort = job.effort.name;
  const std::uint32_t verifier_nodes = job.engine_verifies ? job.settings.verifier_nodes : 0;
  Settings settings;
  settings.set(kSearch, number(kSearchVersion), kBuiltIn);
  const bool is_unconfirmed = !job.effort.confirms_marks && !job.engine;
  settings.set(kNodes, number(annotator.settings().nodes) + (is_unconfirmed ? " unconfirmed" : ""),
               effort);
  settings.set(kNetwork, authors.network, job.networks.is_default ? kBuiltIn : "");
  if (job.settings.uses_book) {
    settings.set(kBook, embedded_eval_book().id(), kBuiltIn);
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
  settings.set(kOpenings, number(outputs.opening_names().checksum()));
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
  if (inputs.aliases) settings.set(kAliases, fmt::format("{:x}", inputs.aliases->checksum()));
  if (job.shard) settings.set(kShard, fmt::format("{}/{}", job.shard->index, job.shard->count));
  return settings;
}

/// Nothing if the game had to be copied unchanged after all.
std::optional<SearchFacts> write_notes(GameEntry& entry, std::string_view tag,
                                       const Outputs& outputs) {
  Tally& tally = entry.tally;
  tally.nodes = entry.notes.nodes;
  for (const MoveNote& note : entry.notes.moves) {
    ++tally.judgements[static_cast<std::size_t>(note.judgement)];
    if (note.eval_was_given) ++tally.kept_evals;
  }
  // Beside given evals, the standard start is not searched either.
  if (entry.notes.start_eval_was_given ||
      (tally.kept_evals > 0 && entry.game.start == Position::start()))
    ++tally.kept_evals;
  AddedNotes added = add_notes(entry.game, entry.notes, tag, outputs.page_has_room());
  tally.has_marks_of_others = added.has_marks_of_others;
  if (outputs.has_pgn() && !write_or_refuse(entry.output(), entry.game, Notation::San))
    return std::nullopt;
  tally.has_evals = true;
  SearchFacts facts = facts_of(entry.notes);
  const OpeningNames& names = outputs.opening_names();
  if (names.checksum() != 0) facts.opening = names.find(entry.game);
  outputs.add_rows(entry, evals_of(entry.notes), facts, std::move(added.remarks));
  return facts;
}

/// What a checkpoint needs to put the game on the page again.
void keep_page_facts(Entry& entry, SearchFacts facts, const Outputs& outputs) {
  const GameSummary* const summary = entry.rows.summary.get();
  if (summary == nullptr || !summary->page_game || summary->page_game->empty()) return;
  facts.opening = outputs.opening_names().find(entry.game);
  const std::optional<Student>& student = outputs.student();
  entry.rows.page_facts = std::make_unique<PageFacts>(
      PageFacts{entry.ordinal, "", std::move(facts),
                student ? student->color_in(entry.game.written) : std::nullopt});
  write_converted(entry.rows.page_facts->pgn, entry.game, Notation::San);
}

void finish_game(GameEntry& entry, std::string_view tag, const Outputs& outputs, bool is_in_part) {
  std::optional<SearchFacts> facts;
  if (entry.is_valid() && !entry.is_abandoned) {
    facts = write_notes(entry, tag, outputs);
  } else {
    pgn::write_unchanged(entry.output(), entry.game.record);
  }
  if (is_in_part)
    entry.output().insert(0, line_before(entry.output(), entry.ordinal, facts ? &*facts : nullptr));
  if (facts) keep_page_facts(entry, std::move(*facts), outputs);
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
  Pass first;
  replaced.add_to(first);
  run_first_pass(inputs, first, threads, observer, stop);
  return std::nullopt;
}

/// For a caller that takes the games in memory: makes a row of each one's text.
Step packing_games(TableSink& sink, std::string_view tag) {
  Table<AnnotatedGameRow> table = make_annotated_game_table();
  table.begin(sink);
  return {.finish = [table, tag](Entry& entry) {
    const std::string pgn = std::exchange(entry.output(), {});
    table.write_row(entry.output(), RowFormat::Packed,
                    {entry.ordinal, pgn, entry.tally.has_evals ? tag : ""});
  }};
}

}  // namespace

Totals run_job(const AnnotateJob& job, const DeviceChoice& devices, Observer& observer,
               const std::stop_token& stop) {
  const Inputs inputs = check_files(job.inputs, Content::Games, job.outputs,
                                    job.shard ? MainOutput::Part : MainOutput::Games);
  OutputPaths paths = job.outputs;
  paths.tables.lines = job.settings.lines;
  Outputs outputs(paths);
  GameAnnotator annotator(job, stop);
  if (annotator.engine()) observer.on_backend(*annotator.engine());
  std::optional<ReplacedInput> replaced = check_replaced_input(
      inputs, job.keeps_evals, annotator.tag(), devices.threads(), observer, stop);

  EngineFailure failure;
  const auto plan_game = [&](Entries<GameEntry> one) -> std::unique_ptr<SearchPlan> {
    GameEntry& entry = *one.front();
    entry.is_abandoned = failure.has_happened();
    return entry.is_abandoned ? nullptr
                              : annotator.plan(entry.game, entry.notes, outputs.student());
  };
  const auto open_own = [&](bool /*input_is_large*/) {
    Backends backends;
    backends.push_back(job.engine_searches() ? std::move(annotator.engine()) : job.own_backend());
    return backends;
  };
  const AnalysisSettings& settings = annotator.settings();
  const std::unique_ptr<SearchStage> search = make_streaming_stage(
      job.engine_searches() || job.own_backend
          ? BackendSupply{open_own}
          : supply_of(devices, job.networks.view(), settings.nodes, job.cross_checks, observer),
      {.nodes = settings.nodes,
       .verifier = settings.verifier,
       .plan = plan_game,
       .give_up = [&](Entries<GameEntry> one, const std::exception_ptr& cause) {
         give_up(*one.front(), cause, failure);
       }});
  const auto finish = [&](Entry& entry) {
    finish_game(static_cast<GameEntry&>(entry), annotator.tag(), outputs, job.shard.has_value());
  };
  Pass pass{.intake = {.make_entry = std::make_unique<GameEntry>, .shard = job.shard},
            .search = search.get(),
            .steps = {{.finish = finish}},
            .resume = job.resume};
  pass.resume->settings = settings_of(job, annotator, outputs);
  if (TableSink* const sink = outputs.sink(MainStream))
    pass.steps.push_back(packing_games(*sink, annotator.tag()));
  if (replaced) replaced->add_to(pass);
  failure.add_to(pass, outputs);
  if (job.keeps_evals) pass.steps.push_back(eval_notices(observer));
  return run_pass(inputs, pass, outputs, devices.threads(), observer, stop);
}

}  // namespace warpmate
