// Owners of streams, of events, and of device and pinned memory.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <memory>
#include <span>

#include "runtime/api.hpp"

namespace warpmate::gpu {

/// Declare it after the buffers that its work uses, so that it is drained before they go.
class Stream {
 public:
  [[nodiscard]] StreamHandle handle() const { return stream_.get(); }
  void wait() const { wait_for(handle()); }

 private:
  std::unique_ptr<void, decltype(&destroy_stream)> stream_{create_stream(), destroy_stream};
};

class Event {
 public:
  void record(const Stream& stream) const { record_event(event_.get(), stream.handle()); }
  void wait() const { wait_for_event(event_.get()); }

 private:
  std::unique_ptr<void, decltype(&destroy_event)> event_{create_event(), destroy_event};
};

/// Memory that only grows, because releasing it stalls every stream of the device.
template <typename T, void* (*Allocate)(std::size_t), void (*Release)(void*) noexcept>
class Buffer {
 public:
  /// Growing loses the contents. No queued work may be using them.
  void reserve(std::size_t count) {
    if (count <= capacity_) return;
    memory_.reset();
    capacity_ = 0;
    memory_.reset(Allocate(count * sizeof(T)));
    capacity_ = count;
  }
  [[nodiscard]] T* data() const { return static_cast<T*>(memory_.get()); }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }

 private:
  std::unique_ptr<void, decltype(Release)> memory_{nullptr, Release};
  std::size_t capacity_ = 0;
};

template <typename T>
using DeviceBuffer = Buffer<T, allocate_on_device, release_on_device>;
template <typename T>
using PinnedBuffer = Buffer<T, allocate_pinned, release_pinned>;

/// Pinned memory through which any array is copied, one at a time.
class Staging {
 public:
  /// Waits for all the stream's work.
  template <typename T>
  void upload(std::span<const T> values, T* to, const Stream& stream) {
    std::ranges::copy(values, room_for<T>(values.size()));
    copy_to_device(to, pinned_.data(), values.size_bytes(), stream.handle());
    stream.wait();
  }

  /// Waits for all the stream's work. The result lasts until the next call.
  template <typename T>
  std::span<T> download(const T* from, std::size_t count, const Stream& stream) {
    T* const values = room_for<T>(count);
    copy_to_host(values, from, count * sizeof(T), stream.handle());
    stream.wait();
    return {values, count};
  }

 private:
  template <typename T>
  T* room_for(std::size_t count) {
    pinned_.reserve(std::bit_ceil(count * sizeof(T)));
    return reinterpret_cast<T*>(pinned_.data());
  }

  PinnedBuffer<std::byte> pinned_;
};

/// An array on the device, with a pinned twin through which it is copied.
template <typename T>
class StagedArray {
 public:
  void resize(std::size_t count) {
    size_ = count;
    if (count <= std::min(pinned_.capacity(), device_.capacity())) return;
    // Batches differ a little in size, and the spare room saves growing for each.
    pinned_.reserve(count + count / 4);
    device_.reserve(count + count / 4);
  }

  void upload(std::span<const T> values, const Stream& stream) {
    resize(values.size());
    if (values.empty()) return;
    std::ranges::copy(values, pinned_.data());
    copy_to_device(device_.data(), pinned_.data(), values.size_bytes(), stream.handle());
  }

  void zero(std::size_t count, const Stream& stream) {
    resize(count);
    zero_on_device(device_.data(), count * sizeof(T), stream.handle());
  }

  /// Waits for all the stream's work.
  std::span<const T> download(const Stream& stream) {
    copy_to_host(pinned_.data(), device_.data(), size_ * sizeof(T), stream.handle());
    stream.wait();
    return {pinned_.data(), size_};
  }

  [[nodiscard]] T* on_device() const { return device_.data(); }

 private:
  PinnedBuffer<T> pinned_;
  DeviceBuffer<T> device_;
  std::size_t size_ = 0;
};

}  // namespace warpmate::gpu
