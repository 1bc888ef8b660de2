#include "jobs/shards.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <charconv>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "io/paths.hpp"

namespace warpmate {
namespace {

constexpr std::uint64_t kMostShards = 100'000;

std::optional<std::uint64_t> number_in(std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), number);
  return failure == std::errc{} && end == text.end() ? std::optional(number) : std::nullopt;
}

std::optional<std::uint64_t> variable(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
  return value != nullptr ? number_in(value) : std::nullopt;
}

std::optional<Shard> shard_of(std::optional<std::uint64_t> index,
                              std::optional<std::uint64_t> count) {
  return index && count ? std::optional(Shard{*index, *count}) : std::nullopt;
}

/// Open MPI's rank, or else the task of a Slurm step, each within its task of a Slurm array.
Shard shard_from_scheduler() {
  std::optional<Shard> task =
      shard_of(variable("OMPI_COMM_WORLD_RANK"), variable("OMPI_COMM_WORLD_SIZE"));
  if (!task) task = shard_of(variable("SLURM_PROCID"), variable("SLURM_STEP_NUM_TASKS"));
  if (!task) task = shard_of(variable("SLURM_PROCID"), variable("SLURM_NTASKS"));
  const std::optional<Shard> array =
      shard_of(variable("SLURM_ARRAY_TASK_ID"), variable("SLURM_ARRAY_TASK_COUNT"));
  if (!array && !task)
    throw std::invalid_argument(
        "--shard auto finds no rank: start it with srun, mpirun or as a Slurm array");
  const Shard inner = task.value_or(Shard{});
  if (!array) return inner;
  const std::uint64_t first = variable("SLURM_ARRAY_TASK_MIN").value_or(0);
  if (variable("SLURM_ARRAY_TASK_MAX").value_or(first + array->count - 1) !=
      first + array->count - 1) {
    throw std::invalid_argument(
        "--shard auto needs a Slurm array without gaps; give --shard I/N instead");
  }
  return {(array->index - first) * inner.count + inner.index, array->count * inner.count};
}

/// "out.pgn.zst" becomes "out.part-03-of-16.pgn.zst".
std::string part_name(const std::string& path, Shard shard) {
  namespace fs = std::filesystem;
  const std::size_t packing = io::compression_of(path) == io::Compression::None
                                  ? 0
                                  : fs::path(path).extension().string().size();
  const std::size_t stem = path.size() - packing - io::content_suffix(path).size();
  return fmt::format("{}.part-{:0{}}-of-{}{}", path.substr(0, stem), shard.index,
                     fmt::formatted_size("{}", shard.count), shard.count, path.substr(stem));
}

}  // namespace

void apply_shard(const std::string& text, AnnotateJob& job) {
  const std::size_t slash = std::min(text.find('/'), text.size());
  job.shard = text == "auto" ? shard_from_scheduler()
                             : shard_of(number_in(text.substr(0, slash)),
                                        number_in(text.substr(std::min(slash + 1, text.size()))));
  if (!job.shard || job.shard->index >= job.shard->count || job.shard->count > kMostShards) {
    throw std::invalid_argument(fmt::format(
        "--shard {}: expected auto, or I/N with I from 0 to N - 1 and N up to 100,000", text));
  }
  if (job.inputs.dedupe || job.inputs.first > 0) {
    throw std::invalid_argument(
        "--dedupe and --first need the other shards' games; run `warpmate convert` with them "
        "first");
  }
  if (job.outputs.paths[MainStream].empty())
    throw std::invalid_argument("a shard must write its part; give --no-pgn to `warpmate merge`");
  for (std::string& path : job.outputs.paths) {
    if (text != "auto" || path.empty()) continue;
    if (io::descriptor_named(path, STDOUT_FILENO))
      throw std::invalid_argument(
          "--shard auto needs -o FILE, which gives each rank's part its name");
    path = part_name(path, *job.shard);
  }
}

}  // namespace warpmate
