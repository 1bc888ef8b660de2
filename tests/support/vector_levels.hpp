// For tests of code that is compiled for several instruction sets.
#pragma once

#include <random>

#include "base/processor.hpp"

namespace warpmate::testing {

/// Any of the levels that this processor can run.
inline VectorLevel draw_vector_level(std::mt19937& random) {
  return static_cast<VectorLevel>(random() % (static_cast<unsigned>(vector_level()) + 1));
}

}  // namespace warpmate::testing
