#include "cli/terminal/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <mutex>
#include <string>

#include "pgn/text.hpp"

namespace warpmate::cli {
namespace {

constexpr const char* kEraseLine = "\r\x1b[K";

struct Console {
  Console() { logger.set_pattern("%v"); }

  spdlog::logger logger{"warpmate", std::make_shared<spdlog::sinks::stderr_sink_st>()};
  std::mutex mutex;
  std::string status;
};

Console& console() {
  static Console instance;
  return instance;
}

spdlog::level::level_enum to_spdlog(LogLevel level) {
  constexpr std::array kLevels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                               spdlog::level::err};
  return kLevels[static_cast<std::size_t>(level)];
}

/// A status that wrapped could not be erased.
std::size_t status_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col - 1 : 79;
}

}  // namespace

void set_log_level(LogLevel level) { console().logger.set_level(to_spdlog(level)); }

bool is_logged(LogLevel level) { return console().logger.should_log(to_spdlog(level)); }

void log(LogLevel level, std::string_view line) {
  if (!is_logged(level)) return;
  Console& out = console();
  const std::string text = pgn::printable(line);
  const std::scoped_lock lock(out.mutex);
  if (!out.status.empty()) std::fputs(kEraseLine, stderr);
  out.logger.log(to_spdlog(level), spdlog::string_view_t(text));
  std::fputs(out.status.c_str(), stderr);
}

bool shows_status() { return isatty(STDERR_FILENO) != 0 && is_logged(LogLevel::Info); }

void set_status(std::string_view line) {
  if (!shows_status()) return;
  Console& out = console();
  const std::scoped_lock lock(out.mutex);
  if (line.empty() && out.status.empty()) return;
  out.status = line.substr(0, status_width());
  std::fputs((kEraseLine + out.status).c_str(), stderr);
}

}  // namespace warpmate::cli
