#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <deque>
#include <map>
#include <set>
#include <sstream>
#include <stdexcept>

#include "io/paths.hpp"
#include "jobs/jobs.hpp"
#include "jobs/pass/files.hpp"

namespace warpmate {
namespace {

struct PartEntry final : Entry {
  std::optional<SearchFacts> facts;  // none for a game that was copied
};

/// All the parts of one job, as one stream of games in the order of its input.
class Parts {
 public:
  Parts(const MergeJob& job, const std::stop_token& stop) {
    static constexpr std::array<std::string_view, 1> kSuffixes{".pgn"};
    io::allow_many_files();
    std::map<std::uint64_t, const PartReader*> by_shard;
    for (const std::string& path : io::expand_inputs(job.parts, kSuffixes)) {
      const PartReader& part = parts_.emplace_back(path, stop);
      require_same_job(part, part.header().settings);
      const auto [known, is_new] = by_shard.emplace(part.header().shard.index, &part);
      if (!is_new)
        throw std::runtime_error(fmt::format("{} is repeated: {} and {}", shard_name(known->first),
                                             known->second->name(), path));
    }
    for (std::uint64_t index = 0; index < parts_.front().header().shard.count; ++index) {
      if (!by_shard.contains(index)) throw std::runtime_error(shard_name(index) + " is missing");
    }
    if (!job.outputs.paths[PuzzlesStream].empty() &&
        !parts_.front().header().settings.has(setting::kFindPuzzles)) {
      throw std::invalid_argument("--puzzles needs parts that were annotated with --puzzles");
    }
    first_ = by_shard.begin()->second;
    if (!job.outputs.student.empty() && Student(job.outputs.student).key() != student())
      throw std::invalid_argument(
          "--student needs parts that were annotated with the same --student");
    for (PartReader& part : parts_) advance(part);
  }

  /// Whose errors the parts' puzzles are, if anyone's.
  [[nodiscard]] std::string student() const { return value_of(setting::kStudent); }
  [[nodiscard]] int lines() const {
    const std::string text = value_of(setting::kLines);
    int lines = 0;
    std::from_chars(text.data(), text.data() + text.size(), lines);
    return lines;
  }

  /// The shards' `--column` tags, and then those of `more` that they lack.
  [[nodiscard]] std::vector<std::string> columns_with(const std::vector<std::string>& more) const {
    std::vector<std::string> tags;
    std::istringstream lines(value_of(setting::kColumns));
    for (std::string tag; std::getline(lines, tag);) tags.push_back(tag);
    const std::set<std::string> known(tags.begin(), tags.end());
    std::ranges::copy_if(more, std::back_inserter(tags),
                         [&](const std::string& tag) { return !known.contains(tag); });
    return tags;
  }
  [[nodiscard]] bool had_openings() const { return !value_of(setting::kOpenings).empty(); }

  std::unique_ptr<PartEntry> next() {
    if (heads_.empty()) return nullptr;
    auto [entry, part] = std::move(heads_.extract(heads_.begin()).mapped());
    advance(*part);
    return std::move(entry);
  }

  /// At the end.
  Totals finish(Observer& observer) {
    Totals totals;
    for (const PartReader& part : parts_) {
      if (part.trailer().input != parts_.front().trailer().input) refuse(part, "the input");
      require_same_job(part, part.trailer().settings);
      stored::add(totals, part.trailer().totals);
    }
    if (!changed_by_release_.empty()) {
      observer.on_notice(
          mixed_releases_notice("The parts are from several releases",
                                {changed_by_release_.begin(), changed_by_release_.end()}));
    }
    return totals;
  }

 private:
  [[nodiscard]] std::string value_of(const Setting& setting) const {
    const Settings::ByKey& values = first_->header().settings.values;
    const auto found = values.find(setting.key);
    return found != values.end() ? found->second : "";
  }

  [[nodiscard]] std::string shard_name(std::uint64_t index) const {
    return fmt::format("the part of shard {}/{}", index, parts_.front().header().shard.count);
  }

  [[noreturn]] void refuse(const PartReader& part, std::string_view difference) const {
    throw std::runtime_error(fmt::format("{} is from another job than {}: {} differs", part.name(),
                                         parts_.front().name(), difference));
  }

  void require_same_job(const PartReader& part, const Settings& its_settings) {
    std::array settings{its_settings, parts_.front().header().settings};
    for (Settings& each : settings) {
      each.set(setting::kShard, "");
      each.set(setting::kOpenings, "");
      each.set(setting::kColumns, "");
    }
    if (part.header().shard.count != parts_.front().header().shard.count)
      refuse(part, "the number of shards");
    const Differences differences = compare(settings[0], settings[1]);
    if (!differences.by_user.empty()) refuse(part, differences.by_user.front());
    changed_by_release_.insert(differences.by_release.begin(), differences.by_release.end());
  }

  void advance(PartReader& part) {
    std::optional<PartGame> game = part.next();
    if (!game) return;
    auto entry = std::make_unique<PartEntry>();
    entry->game.file = part.name();
    entry->game.record.text = std::move(game->text);
    entry->ordinal = game->number;
    entry->facts = std::move(game->facts);
    heads_.emplace(game->number, std::pair(std::move(entry), &part));
  }

  std::deque<PartReader> parts_;
  const PartReader* first_ = nullptr;  // that of shard 0
  std::multimap<std::uint64_t, std::pair<std::unique_ptr<PartEntry>, PartReader*>> heads_;
  std::set<std::string> changed_by_release_;
};

/// A part holds a game as PGN, so its evals come from there, as they do for `report`.
void add_rows(PartEntry& entry, const Outputs& outputs) {
  CheckedGame& game = entry.game;
  if (!check_stored_game(game, *entry.facts)) {
    throw std::runtime_error(
        fmt::format("{} is damaged: game {} cannot be read", game.file, entry.ordinal));
  }
  outputs.add_rows(entry, read_evals(game), *entry.facts);
}

}  // namespace

Totals run_job(const MergeJob& job, int threads, Observer& observer, const std::stop_token& stop) {
  MergeJob checked = job;
  checked.parts =
      check_files({job.parts, "", {}, {}, {}}, Content::Games, job.outputs, MainOutput::Games)
          .paths;
  Parts parts(checked, stop);
  checked.outputs.student = parts.student();
  checked.outputs.tables.lines = parts.lines();
  checked.outputs.tables.tags = parts.columns_with(job.outputs.tables.tags);
  Outputs outputs(checked.outputs);
  protect_checkpoints(outputs.files(), false);
  if (outputs.student() && std::ranges::all_of(checked.parts, io::can_read_twice)) {
    Reader games({checked.parts, "", {}, {}, {}}, Content::Games);
    outputs.identify_student(games, {}, stop);
  }
  const bool has_own_openings = !job.outputs.openings.empty();
  bool lacks_openings = false;
  const auto prepare = [](PartEntry& entry) {
    entry.positions = entry.facts ? entry.facts->moves.size() : 0;
  };
  const auto finish = [&](PartEntry& entry) {
    entry.output() = entry.game.record.text;
    if (!entry.facts) return;
    if (has_own_openings) entry.facts->opening.reset();
    if (outputs.has_tables()) add_rows(entry, outputs);
  };
  const auto write = [&](PartEntry& entry) {
    lacks_openings = lacks_openings || (entry.facts && !entry.facts->opening);
    observer.on_output();
    outputs.write(entry.rows);
  };
  outputs.begin();
  run_stages<PartEntry>(
      {.read = [&](const std::stop_token& /*stop*/) { return parts.next(); },
       .prepare = prepare,
       .finish = finish,
       .write = write,
       .report = [&](const Progress& progress) { observer.on_progress(progress); }},
      threads, stop);
  Totals totals = parts.finish(observer);
  if (lacks_openings && parts.had_openings() && !has_own_openings && job.outputs.names_openings()) {
    observer.on_notice(
        "The shards had --openings, but their parts do not hold the names, so the tables have "
        "those of the games' tags; give --openings to `merge` too");
  }
  if (totals.valid() > 0) outputs.note_absent_tags(observer);
  // Several shards may have found the same puzzle.
  if (outputs.file(PuzzlesStream) != nullptr) totals.puzzles = outputs.puzzle_count();
  outputs.end(totals, observer);
  outputs.commit();
  return totals;
}

}  // namespace warpmate
