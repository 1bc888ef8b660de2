#include "sanitizers.hpp"

#ifdef WARPMATE_SIMT_TSAN
#include <sanitizer/tsan_interface.h>

// One missing barrier races in every lane, so the first report says it all.
// NOLINTNEXTLINE(readability-identifier-naming): ThreadSanitizer looks this name up.
extern "C" const char* __tsan_default_options() { return "halt_on_error=1"; }
#endif

#ifdef WARPMATE_SIMT_ASAN
#include <sanitizer/asan_interface.h>
#endif

namespace warpmate::simt::tsan {

#ifdef WARPMATE_SIMT_TSAN
Identity create_identity() { return __tsan_create_fiber(0); }
void destroy_identity(Identity identity) { __tsan_destroy_fiber(identity); }
Identity current_identity() { return __tsan_get_current_fiber(); }
void act_as(Identity identity) { __tsan_switch_to_fiber(identity, __tsan_switch_to_fiber_no_sync); }
void release(void* token) { __tsan_release(token); }
void acquire(void* token) { __tsan_acquire(token); }
#else
Identity create_identity() { return nullptr; }
void destroy_identity(Identity /*identity*/) {}
Identity current_identity() { return nullptr; }
void act_as(Identity /*identity*/) {}
void release(void* /*token*/) {}
void acquire(void* /*token*/) {}
#endif

}  // namespace warpmate::simt::tsan

namespace warpmate::simt::asan {

#ifdef WARPMATE_SIMT_ASAN
void leave_stack(void** frames, Stack destination) {
  __sanitizer_start_switch_fiber(frames, destination.bottom, destination.size);
}
Stack arrive_on_stack(void* frames) {
  Stack left;
  __sanitizer_finish_switch_fiber(frames, &left.bottom, &left.size);
  return left;
}
void forbid(const void* memory, std::size_t bytes) { __asan_poison_memory_region(memory, bytes); }
void allow(const void* memory, std::size_t bytes) { __asan_unpoison_memory_region(memory, bytes); }
#else
void leave_stack(void** /*frames*/, Stack /*destination*/) {}
Stack arrive_on_stack(void* /*frames*/) { return {}; }
void forbid(const void* /*memory*/, std::size_t /*bytes*/) {}
void allow(const void* /*memory*/, std::size_t /*bytes*/) {}
#endif

}  // namespace warpmate::simt::asan
