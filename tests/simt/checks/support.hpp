#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "runtime/launch.cuh"
#include "runtime/resources.hpp"

// A sanitizer cannot follow a forked child into new threads, so the child starts afresh.
#define EXPECT_FAULT(statement, message)            \
  do {                                              \
    GTEST_FLAG_SET(death_test_style, "threadsafe"); \
    EXPECT_DEATH(statement, message);               \
  } while (false)

namespace warpmate::simt {

inline constexpr unsigned kAll = 0xFFFFFFFF;

/// Launches a kernel on an array with one zero for each thread, and returns the array.
template <typename T, typename... Parameters, typename... Arguments>
std::vector<T> run(void (*kernel)(T*, Parameters...), gpu::LaunchShape shape = {},
                   const Arguments&... arguments) {
  gpu::StagedArray<T> array;
  const gpu::Stream stream;
  array.zero(shape.blocks * shape.threads, stream);
  gpu::launch(kernel, shape, stream.handle(), array.on_device(), arguments...);
  const auto values = array.download(stream);
  return {values.begin(), values.end()};
}

/// The values of `rule` from 0 to below `count`.
template <typename Rule>
auto tabulate(int count, Rule rule) {
  std::vector<decltype(rule(0))> values(count);
  for (int i = 0; i < count; ++i) values[i] = rule(i);
  return values;
}

}  // namespace warpmate::simt
