// Stands in for cuda/runtime/launch.cuh, by coming earlier on the include path.
#pragma once

#include <functional>
#include <tuple>
#include <type_traits>
#include <vector>

#include "runtime/api.hpp"
#include "simt/builtins.hpp"

namespace warpmate::simt {

struct Launch {
  gpu::LaunchShape shape;
  std::function<void()> body;         // what each thread runs
  std::vector<const void*> pointers;  // the arguments that must point to device memory
};

void queue_launch(Launch launch, gpu::StreamHandle stream);
int resident_blocks(gpu::LaunchShape shape);

template <typename Parameter>
void note_pointer(std::vector<const void*>& pointers, const Parameter& parameter) {
  static_assert(std::is_trivially_copyable_v<Parameter>, "kernel arguments are copied as bytes");
  if constexpr (std::is_pointer_v<Parameter>) {
    if (parameter != nullptr) pointers.push_back(parameter);
  }
}

}  // namespace warpmate::simt

namespace warpmate::gpu {

template <typename T>
T* shared_memory() {
  return static_cast<T*>(simt::block_memory());
}

template <typename T>
T* in_global_memory(T* pointer) {
  return pointer;
}

template <typename... Parameters, typename... Arguments>
void launch(void (*kernel)(Parameters...), LaunchShape shape, StreamHandle stream,
            const Arguments&... arguments) {
  const std::tuple<Parameters...> copies(arguments...);
  simt::Launch work{shape, [kernel, copies] { std::apply(kernel, copies); }, {}};
  std::apply([&](const auto&... copy) { (simt::note_pointer(work.pointers, copy), ...); }, copies);
  simt::queue_launch(std::move(work), stream);
}

template <typename... Parameters>
int resident_blocks(void (* /*kernel*/)(Parameters...), LaunchShape shape) {
  return simt::resident_blocks(shape);
}

}  // namespace warpmate::gpu
