// warpmate_feed GAMES [OUTPUT]
//
// Times `annotate` at the standard effort with the search taken out: all that the host must do to
// keep a GPU busy. One run remembers the results of its searches, and the timed run, over many
// copies of the same games, is answered from memory.
#include <cstdio>
#include <ctime>
#include <mutex>
#include <unordered_map>

#include "jobs/jobs.hpp"
#include "warpmate/backend/cpu.hpp"

namespace warpmate {
namespace {

constexpr std::size_t kCopies = 200;
constexpr Capacity kAppetiteOfAGpu{3, 40'000};

using Memory = std::unordered_map<Key, std::vector<SearchResult>>;

Key key_of(const Batch& batch, const WorkUnit& unit) {
  Key key = 0;
  for (const SearchJob& job : batch.jobs().subspan(unit.first_job, unit.job_count)) {
    key = scramble(key + job.position.key() + job.nodes) + job.root_move.bits();
    // The same position may have been reached by other moves.
    for (const Key earlier : batch.history().subspan(job.history_begin, job.history_count))
      key += earlier;
  }
  return key;
}

class Remembering final : public Backend {
 public:
  explicit Remembering(Memory& memory) : memory_(memory) {}

  [[nodiscard]] std::string name() const override { return "memory"; }
  [[nodiscard]] Capacity appetite(std::uint32_t /*nodes*/) const override {
    return kAppetiteOfAGpu;
  }
  std::vector<Score> evaluate(std::span<const Position> positions) override {
    return cpu_->evaluate(positions);
  }
  std::vector<SearchResult> search(const Batch& batch, const std::stop_token& stop) override {
    const std::scoped_lock lock(mutex_);
    std::vector<SearchResult> results;
    for (const WorkUnit& unit : batch.units()) {
      std::vector<SearchResult>& known = memory_[key_of(batch, unit)];
      if (known.empty()) known = cpu_->search(batch.only({&unit, 1}), stop);
      results.insert(results.end(), known.begin(), known.end());
    }
    return results;
  }

 private:
  Memory& memory_;
  std::mutex mutex_;
  std::unique_ptr<Backend> cpu_ = make_cpu_backend(embedded_network(), {});
};

double seconds_of(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

void run(const std::string& games, const std::string& output) {
  Memory memory;
  AnnotateJob job;
  job.network = read_network(embedded_network_bytes());
  job.outputs.paths[MainStream] = output;
  job.own_backend = [&] { return std::make_unique<Remembering>(memory); };
  const auto annotate = [&](std::size_t copies) {
    job.inputs.paths.assign(copies, games);
    Observer nobody;
    return static_cast<double>(run_job(job, DeviceChoice("cpu", 1), nobody, {}).positions);
  };
  annotate(1);
  const double all = seconds_of(CLOCK_PROCESS_CPUTIME_ID);
  const double writer = seconds_of(CLOCK_THREAD_CPUTIME_ID);
  const double positions = annotate(kCopies);
  std::printf("%.0f positions a CPU second; the one thread that writes could take %.0f\n",
              positions / (seconds_of(CLOCK_PROCESS_CPUTIME_ID) - all),
              positions / (seconds_of(CLOCK_THREAD_CPUTIME_ID) - writer));
}

}  // namespace
}  // namespace warpmate

int main(int count, char** words) {
  try {
    if (count < 2) throw std::invalid_argument("usage: warpmate_feed GAMES [OUTPUT]");
    warpmate::run(words[1], count > 2 ? words[2] : "/dev/null");
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
