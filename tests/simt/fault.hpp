#pragma once

#include <cstdlib>
#include <iostream>

namespace warpmate::simt {

/// Ends the process over a mistake in the program under test.
template <typename... Parts>
[[noreturn]] void fault(const Parts&... parts) {
  ((std::cerr << "simt: ") << ... << parts) << '\n';
  std::abort();
}

}  // namespace warpmate::simt
