#include <deque>
#include <map>
#include <stdexcept>

#include "io/paths.hpp"
#include "jobs/files.hpp"
#include "jobs/jobs.hpp"

namespace warpmate {
namespace {

/// All the parts of one job, as one stream of games in the order of its input.
class Parts {
 public:
  Parts(const MergeJob& job, const std::stop_token& stop) {
    static constexpr std::array<std::string_view, 1> kSuffixes{".pgn"};
    io::allow_many_files();
    std::map<std::uint64_t, const PartReader*> by_shard;
    for (const std::string& path : io::expand_inputs(job.parts, kSuffixes)) {
      const PartReader& part = parts_.emplace_back(path, stop);
      require_same_job(part);
      const auto [known, is_new] = by_shard.emplace(part.header().shard.index, &part);
      if (!is_new)
        throw std::runtime_error(shard_name(known->first) +
                                 " is repeated: " + known->second->name() + " and " + path);
    }
    for (std::uint64_t index = 0; index < parts_.front().header().shard.count; ++index) {
      if (!by_shard.contains(index)) throw std::runtime_error(shard_name(index) + " is missing");
    }
    if (!job.outputs.paths[PuzzlesStream].empty() &&
        !parts_.front().header().settings.contains("the search for puzzles")) {
      throw std::invalid_argument("--puzzles needs parts that were annotated with --puzzles");
    }
    for (PartReader& part : parts_) advance(part);
  }

  std::unique_ptr<Entry> next() {
    if (heads_.empty()) return nullptr;
    auto [entry, part] = std::move(heads_.extract(heads_.begin()).mapped());
    advance(*part);
    return std::move(entry);
  }

  /// At the end.
  [[nodiscard]] Totals totals() const {
    Totals totals;
    for (const PartReader& part : parts_) {
      if (part.trailer().input != parts_.front().trailer().input) refuse(part, "the input");
      totals.add(part.trailer().totals);
    }
    return totals;
  }

 private:
  [[nodiscard]] std::string shard_name(std::uint64_t index) const {
    return "the part of shard " + std::to_string(index) + '/' +
           std::to_string(parts_.front().header().shard.count);
  }

  [[noreturn]] void refuse(const PartReader& part, const std::string& difference) const {
    throw std::runtime_error(part.name() + " is from another job than " + parts_.front().name() +
                             ": " + difference + " differs");
  }

  void require_same_job(const PartReader& part) const {
    std::array settings{part.header().settings, parts_.front().header().settings};
    for (Settings& each : settings) {
      each.erase("--shard");
      each.erase("--openings");
    }
    if (part.header().shard.count != parts_.front().header().shard.count)
      refuse(part, "the number of shards");
    if (const std::string name = first_difference(settings[0], settings[1]); !name.empty())
      refuse(part, name);
  }

  void advance(PartReader& part) {
    if (std::unique_ptr<Entry> entry = part.next()) {
      const std::uint64_t ordinal = entry->ordinal;
      heads_.emplace(ordinal, std::pair(std::move(entry), &part));
    }
  }

  std::deque<PartReader> parts_;
  std::multimap<std::uint64_t, std::pair<std::unique_ptr<Entry>, PartReader*>> heads_;
};

}  // namespace

Totals run_job(const MergeJob& job, int threads, Observer& observer, const std::stop_token& stop) {
  MergeJob checked = job;
  checked.parts =
      check_files({job.parts, "", {}, {}, {}}, Content::Games, job.outputs, MainOutput::Games)
          .paths;
  Parts parts(checked, stop);
  Outputs outputs(job.outputs);
  const auto prepare = [](Entry& entry) { entry.positions = entry.facts.moves.size(); };
  const auto finish = [&](Entry& entry) {
    entry.output = entry.game.record.text;
    if (entry.is_annotated) outputs.add_rows_of_output(entry);
  };
  const auto write = [&](Entry& entry) {
    observer.on_output();
    outputs.write(entry);
  };
  outputs.begin();
  run_stages({.read = [&](const std::stop_token& /*stop*/) { return parts.next(); },
              .prepare = prepare,
              .finish = finish,
              .write = write,
              .report = [&](const Progress& progress) { observer.on_progress(progress); }},
             threads, stop);
  const Totals totals = parts.totals();
  outputs.end();
  outputs.commit();
  return totals;
}

}  // namespace warpmate
