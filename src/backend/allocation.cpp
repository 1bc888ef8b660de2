#include "backend/allocation.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>

#include "backend/cpu.hpp"

namespace warpmate {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kMostCores = 8192;

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
  return value != nullptr ? value : "";
}

std::optional<Rank> rank_in(const char* index_name, const char* count_name) {
  const std::optional<std::uint64_t> index = environment_number(index_name);
  const std::optional<std::uint64_t> count = environment_number(count_name);
  return index && count ? std::optional(Rank{*index, *count}) : std::nullopt;
}

/// Both set these under srun too, where Slurm's own variables may be of their helper processes.
std::optional<Rank> mpi_local_rank() {
  const auto open_mpi = rank_in("OMPI_COMM_WORLD_LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_SIZE");
  return open_mpi ? open_mpi : rank_in("MPI_LOCALRANKID", "MPI_LOCALNRANKS");
}

/// "2(x3),1" is two tasks on each of three nodes, and one on the fourth.
std::optional<Rank> listed_local_rank() {
  const std::optional<std::uint64_t> index = environment_number("SLURM_LOCALID");
  std::uint64_t node = environment_number("SLURM_NODEID").value_or(0);
  std::istringstream list{std::string(environment("SLURM_STEP_TASKS_PER_NODE"))};
  for (std::string item; index && std::getline(list, item, ',');) {
    unsigned tasks = 1;
    unsigned nodes = 1;
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the defaults then stand.
    std::sscanf(item.c_str(), "%u(x%u)", &tasks, &nodes);
    if (node < nodes) return Rank{*index, tasks};
    node -= nodes;
  }
  return std::nullopt;
}

/// False where the variables of a job step are set, but its other tasks do not run this command.
bool is_task_of_step() {
  // `srun --pty bash` gives the terminal to one task, and what is typed there runs only once.
  const bool is_typed = environment_number("SLURM_PTY_PORT") && isatty(STDIN_FILENO) != 0 &&
                        environment_number("SLURM_TASK_PID") != getpid();
  // A batch script inherits the variables of the step that submitted it, except this list of the
  // node's tasks.
  const bool is_inherited =
      environment("SLURM_GTIDS") == "0" && listed_local_rank().value_or(Rank{}).count > 1;
  return environment_number("SLURM_STEP_NUM_TASKS") == 1 || !(is_typed || is_inherited);
}

/// How srun binds GPUs to tasks, such as "closest" or "verbose,none"; empty if that is not said.
std::string_view slurm_gpu_binding() {
  // The first is the binding in force, from whichever option it came. Before Slurm 23.11 an option
  // of srun's own shows nowhere else. Both are lists such as "gres/nic:closest+gres/gpu:none".
  for (const char* name : {"SLURMD_TRES_BIND", "SLURM_TRES_BIND"}) {
    constexpr std::string_view kGpu = "gpu:";
    std::string_view list = environment(name);
    const std::size_t entry = list.find(kGpu);
    if (entry == std::string_view::npos) continue;
    list.remove_prefix(entry + kGpu.size());
    return list.substr(0, list.find('+'));
  }
  return environment("SLURM_GPU_BIND");
}

/// Whether srun shows each task only its own GPUs.
bool slurm_divides_gpus() {
  const std::string_view binding = slurm_gpu_binding();
  if (!binding.empty()) return binding != "none" && binding != "verbose,none";
  // --gpus-per-task, which may be "2" or "a100:2", implies a binding.
  return !environment("SLURM_GPUS_PER_TASK").empty();
}

/// Version 2 has both numbers in one file. No limit is "max" there, and -1 in version 1.
std::optional<int> quota_in(const fs::path& folder) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(std::min<std::uint64_t>((quota - 1) / period + 1, kMostCores));
}

int cores_in_affinity_mask(int otherwise) {
  std::array<cpu_set_t, kMostCores / CPU_SETSIZE> mask;
  if (sched_getaffinity(0, sizeof mask, mask.data()) != 0) return otherwise;
  return CPU_COUNT_S(sizeof mask, mask.data());
}

}  // namespace

std::optional<std::uint64_t> number_in(std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), number);
  return failure == std::errc{} && end == text.end() ? std::optional(number) : std::nullopt;
}

std::optional<std::uint64_t> environment_number(const char* name) {
  return number_in(environment(name));
}

std::optional<Rank> job_rank() {
  std::optional<Rank> rank = rank_in("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE");
  if (!rank) rank = rank_in("PMI_RANK", "PMI_SIZE");
  if (!rank && is_task_of_step()) rank = rank_in("SLURM_PROCID", "SLURM_STEP_NUM_TASKS");
  // A batch script runs once, however many tasks its job has room for.
  if (!rank && environment_number("SLURM_NTASKS") == 1) rank = Rank{};
  return rank;
}

Rank local_rank() {
  std::optional<Rank> rank = mpi_local_rank();
  if (!rank && is_task_of_step()) rank = listed_local_rank();
  return rank && rank->index < rank->count ? *rank : Rank{};
}

std::optional<int> cgroup_quota(const fs::path& root) {
  std::optional<int> least;
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is NUMBER:CONTROLLERS:PATH, with no controllers in version 2.
  for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                              std::getline(groups, controllers, ':') &&
                                              std::getline(groups, path);) {
    if (!controllers.empty() && (',' + controllers + ',').find(",cpu,") == std::string::npos)
      continue;
    // A container may have its own group mounted at the top, whatever the path says.
    fs::path folder = root / "sys/fs/cgroup" / controllers;
    for (const fs::path& step : fs::path(path)) {
      folder /= step.relative_path();
      if (const std::optional<int> quota = quota_in(folder))
        least = std::min(*quota, least.value_or(*quota));
    }
  }
  return least;
}

CoreAllocation core_allocation() {
  const int machine = std::max(static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)), 1);
  const int quota = std::min(cgroup_quota().value_or(machine), machine);
  const int usable = std::min(cores_in_affinity_mask(machine), quota);
  const auto promised =
      static_cast<int>(std::min(environment_number("SLURM_CPUS_PER_TASK").value_or(0), kMostCores));
  const auto share = static_cast<int>((quota - 1) / local_rank().count + 1);
  return {machine, usable, std::min(usable, promised > 0 ? promised : share), promised};
}

int available_cores() { return core_allocation().own; }

std::vector<std::size_t> own_gpus(std::size_t count) {
  const bool is_bound = !mpi_local_rank() && slurm_divides_gpus();
  const Rank rank = is_bound ? Rank{} : local_rank();
  std::vector<std::size_t> own;
  if (count == 0) return own;
  for (std::size_t gpu = rank.index % count; gpu < count; gpu += rank.count) own.push_back(gpu);
  return own;
}

}  // namespace warpmate
