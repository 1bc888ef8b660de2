#pragma once

#include <cstdint>

namespace warpmate::cli {

/// Says once in the log if this process has fewer cores than its user is likely to expect.
/// `threads` is what `--threads` asked for, or 0.
void note_core_limits(std::int64_t threads);

}  // namespace warpmate::cli
