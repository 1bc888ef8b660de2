#include "jobs/perft/count.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <stdexcept>

#include "perft/cross_check.hpp"
#include "perft/run.hpp"
#include "store/perft_checkpoint.hpp"

namespace warpmate {
namespace {

using PerftCounters = std::vector<std::unique_ptr<PerftCounter>>;

/// Reads, writes and removes the checkpoint of one count.
class PerftCheckpoint {
 public:
  PerftCheckpoint(const PerftCounting& counting, std::string identity)
      : settings_(counting.settings),
        observer_(counting.observer),
        identity_(std::move(identity)),
        path_(settings_.checkpoint.empty() ? fmt::format("perft-{}.checkpoint", identity_)
                                           : settings_.checkpoint),
        is_wanted_(settings_.resumes || !settings_.checkpoint.empty()) {}

  /// What is left, if there is a checkpoint.
  std::optional<PerftWork> read() {
    exists_ = settings_.keeps_checkpoints && std::filesystem::exists(path_);
    if (exists_ && settings_.restarts) {
      discard_perft_checkpoint(path_);
      exists_ = false;
    }
    if (exists_ || settings_.resumes) {
      observer_.on_message(PerftObserver::Level::Info,
                           (exists_ ? "Resuming from " : "Starting anew: there is no ") + path_);
    }
    is_wanted_ |= exists_;
    return exists_ ? std::optional(read_checkpoint(path_, identity_)) : std::nullopt;
  }

  /// For a run that begins now.
  PerftCallbacks callbacks() {
    const auto on_progress = [this, start = Clock::now()](double share) {
      observer_.on_progress(share, std::chrono::duration<double>(Clock::now() - start).count());
      const bool is_due =
          settings_.keeps_checkpoints &&
          Clock::now() - saved_ >= std::chrono::seconds(settings_.checkpoint_seconds);
      is_wanted_ |= is_due;
      return is_due;
    };
    return {on_progress, [this](const PerftWork& rest) { save(rest); }};
  }

  void remove() const {
    if (exists_) std::filesystem::remove(path_);
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// A count is worth more than its checkpoint, so it goes on without one.
  void save(const PerftWork& rest) {
    if (!is_wanted_) return;
    try {
      write_checkpoint(path_, identity_, rest);
      if (!has_saved_)
        observer_.on_message(PerftObserver::Level::Info,
                             "The same command can go on from " + path_);
      exists_ = has_saved_ = true;
    } catch (const std::runtime_error& error) {
      observer_.on_message(PerftObserver::Level::Warning,
                           fmt::format("warpmate: warning: no checkpoint: {}", error.what()));
    }
    saved_ = Clock::now();
  }

  const PerftSettings& settings_;
  PerftObserver& observer_;
  std::string identity_;
  std::string path_;
  bool is_wanted_;  // a short count that is stopped leaves no file unless one was asked for
  bool exists_ = false;
  bool has_saved_ = false;
  Clock::time_point saved_ = Clock::now();
};

/// A small count is done before it would have touched a large table.
std::size_t useful_hash_bytes(const PerftSettings& settings, double nodes) {
  constexpr double kMegabyte = 1 << 20;
  constexpr double kNodesPerUsefulByte = 192;
  return static_cast<std::size_t>(std::min(static_cast<double>(settings.hash_megabytes) * kMegabyte,
                                           nodes / kNodesPerUsefulByte + kMegabyte));
}

PerftCounters open_gpu_counters(const PerftCounting& counting, std::size_t hash_bytes,
                                bool is_large) {
  PerftCounters counters;
  const auto open = [&](const GpuInfo& gpu) {
    std::unique_ptr<PerftCounter> counter = make_gpu_counter(gpu, {.hash_bytes = hash_bytes});
    counters.push_back(counting.devices.tries_gpus ? make_cross_checked(std::move(counter))
                                                   : std::move(counter));
  };
  counting.devices.for_each_gpu(is_large, open, [&](const std::string& sentence) {
    counting.observer.on_message(PerftObserver::Level::Warning, sentence);
  });
  return counters;
}

/// Beside a GPU, a core would add little, and could hold up the end for minutes. So the CPU counts
/// only when no GPU is left.
std::vector<Count> count_with_failover(const PerftCounting& counting, PerftWork work,
                                       PerftCheckpoint& checkpoint) {
  const auto& [settings, devices, observer, stop] = counting;
  if (work.width > 1 && !devices.allows_cpu())
    throw std::invalid_argument("--stats counts only on the CPU");
  double nodes = 0;
  for (const PerftPiece& piece : work.pieces) nodes += estimate_nodes(piece);
  const std::size_t hash_bytes = useful_hash_bytes(settings, nodes);
  const bool is_large = nodes > settings.nodes_while_gpu_starts * devices.threads();
  PerftCounters counters;
  if (work.width == 1) counters = open_gpu_counters(counting, hash_bytes, is_large);

  while (true) {
    const bool is_on_cpu = counters.empty();
    if (is_on_cpu) {
      counters.push_back(work.width > 1
                             ? make_statistics_counter(devices.threads())
                             : make_cpu_counter({devices.threads(), hash_bytes, settings.leaves}));
    }
    for (const auto& counter : counters)
      observer.on_message(PerftObserver::Level::Info, "Using " + counter->name());
    try {
      return count_pieces(work, counters, checkpoint.callbacks(), stop);
    } catch (const CounterFailure& failure) {
      if (is_on_cpu || (counters.size() == 1 && !devices.allows_cpu())) throw;
      observer.on_message(PerftObserver::Level::Warning,
                          fmt::format("{} has failed, and the other devices take its work: {}",
                                      failure.counter->name(), failure.what()));
      std::erase_if(counters,
                    [&](const auto& counter) { return counter.get() == failure.counter; });
      work = *failure.rest;
    }
  }
}

}  // namespace

void refuse_overflow(std::span<const Count> counts) {
  if (std::ranges::count(counts, kTooMany) > 0) throw std::range_error("a count passes 128 bits");
}

std::vector<Count> PerftCounting::count(std::span<const PerftTask> tasks, bool statistics) const {
  const std::size_t width = statistics ? kStatisticNames.size() : 1;
  PerftCheckpoint checkpoint(*this, identify_tasks(tasks, width));
  std::optional<PerftWork> work = checkpoint.read();
  if (!work) work = cut_into_pieces(tasks, width, settings.hash_megabytes != 0);
  std::vector<Count> counts = count_with_failover(*this, std::move(*work), checkpoint);
  observer.on_output();
  checkpoint.remove();
  refuse_overflow(counts);
  return counts;
}

}  // namespace warpmate
