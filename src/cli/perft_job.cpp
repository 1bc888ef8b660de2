#include "cli/perft_job.hpp"

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "cli/terminal/figures.hpp"
#include "cli/terminal/log.hpp"
#include "perft/checkpoint.hpp"
#include "perft/run.hpp"

namespace warpmate::cli {
namespace {

constexpr int kMegabyteBits = 20;
constexpr std::int64_t kDefaultHashMegabytes = 1024;
/// A GPU takes a second or so to start, in which a core counts about this many nodes.
constexpr double kNodesWhileGpuStarts = 5e9;

/// Shows a count's progress, and keeps its checkpoint.
class Keeper {
 public:
  Keeper(std::string path, std::string identity, double interval, bool is_wanted)
      : path_(std::move(path)),
        identity_(std::move(identity)),
        interval_(interval),
        is_wanted_(is_wanted) {}
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;
  ~Keeper() { set_status(""); }

  PerftWatcher watcher() {
    return {[this](double share) { return show(share); },
            [this](const PerftPlan& rest) { save(rest); }};
  }

  [[nodiscard]] bool has_saved() const { return has_saved_; }

 private:
  bool show(double share) {
    if (shows_status()) set_status(share > 0 ? progress_text(share, run_.seconds()) : "Counting");
    const bool is_due = since_saving_.seconds() >= interval_;
    is_wanted_ |= is_due;
    return is_due;
  }

  /// A count is worth more than its checkpoint, so it goes on without one.
  void save(const PerftPlan& rest) {
    if (!is_wanted_) return;
    try {
      write_checkpoint(path_, identity_, rest);
      if (!has_saved_) log(LogLevel::Info, "--resume can go on from " + path_);
      has_saved_ = true;
    } catch (const std::runtime_error& error) {
      log(LogLevel::Warning, std::string("warpmate: warning: no checkpoint: ") + error.what());
    }
    since_saving_ = {};
  }

  std::string path_;
  std::string identity_;
  double interval_;
  bool is_wanted_;  // a short count that is stopped leaves no file unless one was asked for
  bool has_saved_ = false;
  Stopwatch run_;
  Stopwatch since_saving_;
};

}  // namespace

void refuse_overflow(std::span<const Count> counts) {
  if (std::ranges::count(counts, kTooMany) > 0) throw std::range_error("a count passes 128 bits");
}

void PerftJob::declare(Arguments& arguments) {
  devices_.declare(arguments);
  arguments.number({"--hash", "MB", "Each device's table (default: 1024); 0 reuses nothing"},
                   {0, std::int64_t{1} << 24}, hash_megabytes_);
  declare_instruction_set(arguments, instruction_set_);
  arguments.flag("--resume", "Go on from the checkpoint of the same count", resumes_);
  arguments.text({"--checkpoint", "FILE", "Where to keep it (default: perft-ID.checkpoint)"},
                 checkpoint_);
  arguments.number({"--checkpoint-seconds", "S", "The time between checkpoints (default: 30)"},
                   {0, 86'400}, checkpoint_seconds_);
}

std::vector<std::unique_ptr<PerftCounter>> PerftJob::open(const PerftPlan& plan) const {
  const DeviceChoice choice = devices_.choice();
  std::vector<std::unique_ptr<PerftCounter>> counters;
  if (plan.width > 1) {
    if (!choice.allows_cpu()) throw std::invalid_argument("--stats counts only on the CPU");
    counters.push_back(make_statistics_counter(choice.threads()));
    return counters;
  }
  double nodes = 0;
  for (const PerftPiece& piece : plan.pieces) nodes += estimate_nodes(piece);
  // A small count is done before it would have touched a large table.
  constexpr double kNodesPerUsefulByte = 32;
  const std::int64_t megabytes = hash_megabytes_ < 0 ? kDefaultHashMegabytes : hash_megabytes_;
  const auto hash_bytes =
      static_cast<std::size_t>(std::min(static_cast<double>(megabytes << kMegabyteBits),
                                        nodes / kNodesPerUsefulByte + (1 << kMegabyteBits)));

  // Beside a GPU, a core would add little, and could hold up the end for minutes.
  if (!choice.allows_cpu() || nodes > kNodesWhileGpuStarts * choice.threads()) {
    for (const GpuInfo& gpu : choice.gpus()) {
      counters.push_back(make_gpu_counter(gpu, {.hash_bytes = hash_bytes}));
    }
  }
  if (counters.empty()) {
    counters.push_back(make_cpu_counter(
        {choice.threads(), hash_bytes, named(supported_leaf_code(), instruction_set_)}));
  }
  return counters;
}

std::vector<Count> PerftJob::count(std::span<const PerftTask> tasks, bool statistics,
                                   const std::stop_token& stop) const {
  const std::size_t width = statistics ? kStatisticNames.size() : 1;
  const std::string identity = identify_tasks(tasks, width);
  const std::string path = checkpoint_.empty() ? "perft-" + identity + ".checkpoint" : checkpoint_;
  const bool exists = std::filesystem::exists(path);
  if (exists && !resumes_) {
    throw std::invalid_argument(path + " exists; go on from it with --resume, or delete it");
  }
  if (resumes_)
    log(LogLevel::Info, (exists ? "Resuming from " : "Starting anew: there is no ") + path);
  const PerftPlan plan =
      exists ? read_checkpoint(path, identity) : plan_perft(tasks, width, hash_megabytes_ != 0);

  const std::vector<std::unique_ptr<PerftCounter>> counters = open(plan);
  for (const auto& counter : counters) log(LogLevel::Info, "Using " + counter->name());
  Keeper keeper(path, identity, static_cast<double>(checkpoint_seconds_),
                resumes_ || !checkpoint_.empty());
  std::vector<Count> counts = run_plan(plan, counters, keeper.watcher(), stop);
  if (exists || keeper.has_saved()) std::filesystem::remove(path);
  refuse_overflow(counts);
  return counts;
}

}  // namespace warpmate::cli
