#include <algorithm>

#include "backend/cpu.hpp"
#include "backend/gpu.hpp"
#include "backends.hpp"
#include "engine/loaded_networks.hpp"

namespace warpmate::testing {
namespace {

Candidate cpu(const std::string& name, std::string_view wanted) {
  const auto open = [wanted](std::string& reason) -> std::unique_ptr<Backend> {
    const std::vector<InstructionSet> sets = supported_instruction_sets();
    const auto set = std::ranges::find(sets, wanted, &InstructionSet::name);
    reason = "this CPU has no " + std::string(wanted);
    return set == sets.end() ? nullptr : make_cpu_backend(embedded_networks(), {3, *set, 37});
  };
  return {name, open, 6, 1000};
}

Candidate gpu(const std::string& name, const GpuOptions& options) {
  const auto open = [options](std::string& reason) -> std::unique_ptr<Backend> {
    const GpuSurvey survey = survey_gpus();
    reason = survey.problem;
    return survey.gpus.empty() ? nullptr
                               : make_gpu_backend(embedded_networks(), survey.gpus[0], options);
  };
  return {name, open, 24, 1000};
}

PerftCandidate cpu_perft(const std::string& name, std::string_view wanted) {
  const auto open = [wanted](std::size_t hash_bytes,
                             std::string& reason) -> std::unique_ptr<PerftCounter> {
    const std::vector<LeafCode> kinds = supported_leaf_code();
    const auto leaves = std::ranges::find(kinds, wanted, &LeafCode::name);
    reason = "this CPU has no " + std::string(wanted);
    return leaves == kinds.end() ? nullptr : make_cpu_counter({1, hash_bytes, *leaves});
  };
  return {name, open, 3000, 4};
}

PerftCandidate gpu_perft(const std::string& name, std::size_t level_bytes) {
  const auto open = [level_bytes](std::size_t hash_bytes,
                                  std::string& reason) -> std::unique_ptr<PerftCounter> {
    const GpuSurvey survey = survey_gpus();
    reason = survey.problem;
    return survey.gpus.empty() ? nullptr
                               : make_gpu_counter(survey.gpus[0], {hash_bytes, level_bytes});
  };
  return {name, open, 3000, 4};
}

}  // namespace

std::vector<PerftCandidate> perft_candidates() {
  return {cpu_perft("Baseline", "baseline"), cpu_perft("Avx2", "AVX2"),
          cpu_perft("Avx512", "AVX-512"), gpu_perft("Gpu", 1 << 30),
          gpu_perft("GpuInSmallParts", 8 << 20)};
}

std::vector<Candidate> candidates() {
  return {
      cpu("Baseline", "baseline"), cpu("Avx2", "AVX2"), cpu("Avx512", "AVX-512"), gpu("Gpu", {}),
      gpu("GpuInShortSlices", {.streams = 2, .warps_per_multiprocessor = 1, .slice_nodes = 37})};
}

}  // namespace warpmate::testing
