// Invariants, which are checked only where WARPMATE_ASSERTS is defined: in the tests, and in the
// kernels on the emulator. A card never checks them.
#pragma once

#if defined(WARPMATE_ASSERTS) && !defined(__CUDACC__)

#include <cstdio>
#include <cstdlib>

namespace warpmate::detail {

[[noreturn]] inline void fail_assertion(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
  std::abort();
}

}  // namespace warpmate::detail

#define WM_ASSERT(condition) \
  ((condition) ? void() : ::warpmate::detail::fail_assertion(#condition, __FILE__, __LINE__))

#else

#define WM_ASSERT(condition) static_cast<void>(sizeof(condition))

#endif
