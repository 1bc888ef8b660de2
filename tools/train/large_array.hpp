#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <span>

namespace warpmate::train {

/// Zeroed memory in huge pages, since rows and walks are read at random.
template <typename T>
class LargeArray : public std::span<T> {
 public:
  explicit LargeArray(std::size_t count) : std::span<T>(allocate(count * sizeof(T)), count) {}
  LargeArray(const LargeArray&) = delete;
  LargeArray& operator=(const LargeArray&) = delete;
  ~LargeArray() { munmap(this->data(), this->size_bytes()); }

 private:
  static T* allocate(std::size_t bytes) {
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    madvise(memory, bytes, MADV_HUGEPAGE);
    return static_cast<T*>(memory);
  }
};

}  // namespace warpmate::train
