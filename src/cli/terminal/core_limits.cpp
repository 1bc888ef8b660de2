#include "cli/terminal/core_limits.hpp"

#include <fmt/format.h>

#include <utility>

#include "backend/allocation.hpp"
#include "cli/terminal/figures.hpp"
#include "cli/terminal/log.hpp"

namespace warpmate::cli {

void note_core_limits(std::int64_t threads) {
  static bool is_noted = false;
  if (std::exchange(is_noted, true) || threads == 1) return;
  const CoreAllocation cores = core_allocation();
  const std::string usable = count_of(cores.usable, "core");
  if (cores.promised > cores.usable) {
    log(LogLevel::Warning,
        fmt::format("SLURM_CPUS_PER_TASK is {}, but this process was given {}. Repeat "
                    "--cpus-per-task for srun, or give mpirun --bind-to none",
                    cores.promised, usable));
  } else if (cores.usable == 1 && cores.machine > static_cast<int>(local_rank().count)) {
    log(LogLevel::Info,
        fmt::format("This process was given one core of {}. For more, give mpirun --bind-to none, "
                    "srun --cpus-per-task, or a container a larger CPU quota",
                    cores.machine));
  } else if (threads > cores.usable) {
    log(LogLevel::Detail, fmt::format("--threads {}: this process has only {}", threads, usable));
  }
}

}  // namespace warpmate::cli
