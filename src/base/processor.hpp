// Which of the instruction sets that we compile for this processor can run.
#pragma once

namespace warpmate {

/// Each implies those before it.
enum class VectorLevel {
  Baseline,
  Avx2,            // with BMI2
  Avx512,          // F, BW, DQ and VL
  Avx512Popcount,  // and VPOPCNTDQ, VBMI2 and PCLMUL
};

inline VectorLevel ask_for_vector_level() {
#ifdef __x86_64__
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
    return VectorLevel::Baseline;
  if (!__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512dq") ||
      !__builtin_cpu_supports("avx512vl")) {
    return VectorLevel::Avx2;
  }
  if (!__builtin_cpu_supports("avx512vpopcntdq") || !__builtin_cpu_supports("avx512vbmi2") ||
      !__builtin_cpu_supports("pclmul")) {
    return VectorLevel::Avx512;
  }
  return VectorLevel::Avx512Popcount;
#else
  return VectorLevel::Baseline;
#endif
}

inline VectorLevel vector_level() {
  static const VectorLevel level = ask_for_vector_level();
  return level;
}

#ifdef __x86_64__
#define WM_FOR_AVX2 gnu::target("avx2,bmi,bmi2,popcnt")

template <typename Work>
[[WM_FOR_AVX2, gnu::flatten]] auto inlined_for_avx2(const Work& work) {
  return work();
}
#endif

/// For code that counts and scans bitboards, which baseline x86-64 has no instructions for. There
/// is no FMA among these, so floating-point results are the same either way.
template <typename Work>
auto with_bit_instructions(const Work& work) {
#ifdef __x86_64__
  if (vector_level() >= VectorLevel::Avx2) return inlined_for_avx2(work);
#endif
  return work();
}

}  // namespace warpmate
