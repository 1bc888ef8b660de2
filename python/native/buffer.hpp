// Bytes that grow without being copied, and that Arrow can take over.
#pragma once

#include <cstddef>
#include <cstring>
#include <utility>

namespace warpmate::python {

class Buffer {
 public:
  Buffer() = default;
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer();

  [[nodiscard]] char* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  void reserve(std::size_t bytes);
  /// Gives room for so many more bytes, which the caller must set.
  char* extend(std::size_t bytes) {
    if (size_ + bytes >= capacity_) reserve(2 * (size_ + bytes) + 1);
    return data_ + std::exchange(size_, size_ + bytes);
  }
  void append(const char* bytes, std::size_t count) { std::memcpy(extend(count), bytes, count); }

 private:
  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  char* data_ = nullptr;
  std::size_t size_ = 0, capacity_ = 0;
};

}  // namespace warpmate::python
