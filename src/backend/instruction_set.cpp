// This file is compiled for the baseline processor. Each entry point has a wider target, and has
// the whole engine inlined into it, so no wide instruction can leak into shared inline functions.
#include "backend/instruction_set.hpp"

#include "base/processor.hpp"
#include "engine/large_vectors.hpp"
#include "engine/worker.hpp"

namespace warpmate {
namespace {

// NOLINTBEGIN(bugprone-macro-parentheses): attributes cannot be parenthesised.
#define WM_COMPILE_ENGINE(Name, attributes)                                                      \
  struct Name {                                                                                  \
    attributes static bool work(const Networks& networks, LargeCode large_code,                  \
                                const BatchView& batch, SingleUnitQueue& queue,                  \
                                const Workspace& space, std::uint32_t allowance) {               \
      return warpmate::work(Solo{}, networks, large_code, batch, queue, space, allowance);       \
    }                                                                                            \
    attributes static void evaluate(const Network& network, std::span<const Position> positions, \
                                    Score* scores) {                                             \
      EvaluationScratch scratch;                                                                 \
      for (const Position& position : positions) {                                               \
        *scores++ = warpmate::evaluate(Solo{}, network, position, scratch);                      \
      }                                                                                          \
    }                                                                                            \
  }
// NOLINTEND(bugprone-macro-parentheses)

WM_COMPILE_ENGINE(Baseline, [[gnu::flatten]]);
#ifdef __x86_64__
WM_COMPILE_ENGINE(Avx2, [[gnu::flatten]] [[gnu::target("avx2,bmi,bmi2,lzcnt,popcnt")]]);
WM_COMPILE_ENGINE(
    Avx512,
    [[gnu::flatten]] [[gnu::target("avx512f,avx512bw,avx512vl,avx512dq,bmi,bmi2,lzcnt,popcnt")]]);
#endif

}  // namespace

std::vector<InstructionSet> supported_instruction_sets() {
  std::vector<InstructionSet> sets;
#ifdef __x86_64__
  if (vector_level() >= VectorLevel::Avx512) {
    if (__builtin_cpu_supports("avx512vnni"))
      sets.push_back({"AVX-512-VNNI", Avx512::work, Avx512::evaluate, large::evaluate_with_vnni});
    sets.push_back({"AVX-512", Avx512::work, Avx512::evaluate, large::evaluate_with_avx512});
  }
  if (vector_level() >= VectorLevel::Avx2)
    sets.push_back({"AVX2", Avx2::work, Avx2::evaluate, large::evaluate_with_avx2});
#endif
  sets.push_back({"baseline", Baseline::work, Baseline::evaluate, large::evaluate<>});
  return sets;
}

}  // namespace warpmate
