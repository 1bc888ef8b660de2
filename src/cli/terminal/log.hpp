// Everything that goes to standard error. Any thread may call these.
#pragma once

#include <cstdint>
#include <string_view>

namespace warpmate::cli {

enum class LogLevel : std::uint8_t { Detail, Info, Warning, Error };

/// Lines below `level` are dropped. It starts as Info.
void set_log_level(LogLevel level);
bool is_logged(LogLevel level);

/// Prints one line as it is, except that control characters become spaces.
void log(LogLevel level, std::string_view line);

/// True when standard error is a terminal and the run is not quiet.
bool shows_status();
/// Replaces the line that stays below the log on a terminal. An empty one removes it.
void set_status(std::string_view line);

}  // namespace warpmate::cli
