// What the emulator tells the sanitizers. Each call does nothing without its sanitizer.
#pragma once

#include <cstddef>

namespace warpmate::simt::tsan {

/// A thread, as ThreadSanitizer sees it.
using Identity = void*;

Identity create_identity();
void destroy_identity(Identity identity);
Identity current_identity();
/// Later accesses are made by `identity`, and are not ordered after the earlier ones.
void act_as(Identity identity);
void release(void* token);
void acquire(void* token);

}  // namespace warpmate::simt::tsan

namespace warpmate::simt::asan {

struct Stack {
  const void* bottom = nullptr;
  std::size_t size = 0;
};

/// `frames` is null when the stack is left for good.
void leave_stack(void** frames, Stack destination);
/// Returns the stack that was left.
Stack arrive_on_stack(void* frames);
void forbid(const void* memory, std::size_t bytes);
void allow(const void* memory, std::size_t bytes);

}  // namespace warpmate::simt::asan
