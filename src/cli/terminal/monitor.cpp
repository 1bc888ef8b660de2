#include "cli/terminal/monitor.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

#include "cli/terminal/log.hpp"
#include "report/tables/rows.hpp"

namespace warpmate::cli {
namespace {

/// A database may have the same slip in thousands of games.
constexpr std::uint64_t kWarningsShownOfAKind = 10;

}  // namespace

std::string progress_line(const Progress& progress, std::string_view noun,
                          const Stopwatch& stopwatch) {
  std::string line = fmt::format("{}, {}", count_of(progress.entries, noun),
                                 stopwatch.rate(progress.positions, "positions"));
  if (const double share = progress.share.value_or(0); share > 0 && share <= 1)
    line += ", " + progress_text(share, stopwatch.seconds());
  return line;
}

Monitor::Monitor(std::string noun, bool writes_to_standard_output)
    : noun_(std::move(noun)),
      shares_terminal_(writes_to_standard_output && isatty(STDOUT_FILENO) != 0) {}

Monitor::~Monitor() { set_status(""); }

void Monitor::on_backend(const Backend& backend) {
  log(LogLevel::Info, fmt::format("Using {}", backend.name()));
}

void Monitor::on_diagnostic(const CheckedGame& game, const pgn::Diagnostic& diagnostic) {
  LogLevel level = LogLevel::Error;
  if (severity_of(diagnostic.code) == pgn::Severity::Warning) {
    // Every game that goes without notes is named.
    const bool is_shown = diagnostic.code == pgn::Code::UnsupportedVariant ||
                          ++warnings_[diagnostic.code] <= kWarningsShownOfAKind;
    level = is_shown ? LogLevel::Warning : LogLevel::Detail;
  }
  if (is_logged(level)) log(level, diagnostic_line(game, diagnostic));
}

/// The pace is taken from the first finished game on, which leaves out starting and resuming.
void Monitor::advise(const Progress& progress) {
  constexpr double kLongSeconds = 3600;
  constexpr double kLeastSeconds = 3;
  if (advice_.empty() || progress.entries == 0) return;
  const Reading now{stopwatch_.seconds(), progress.share.value_or(0)};
  if (!first_reading_) first_reading_ = now;
  const double seconds = now.seconds - first_reading_->seconds;
  const double share = now.share - first_reading_->share;
  // A pipe's length is unknown.
  const double left = seconds >= kLeastSeconds && share > 0 ? seconds * (1 - now.share) / share : 0;
  if (now.seconds + left <= kLongSeconds) return;
  const std::string length =
      left > 0 ? "about " + duration_text(now.seconds + left) : "over an hour";
  log(LogLevel::Warning,
      fmt::format("This job will take {}. {}", length, std::exchange(advice_, {})));
}

void Monitor::on_progress(const Progress& progress) {
  advise(progress);
  if (shows_status()) set_status(progress_line(progress, noun_, stopwatch_));
}

void Monitor::on_output() {
  if (shares_terminal_) set_status("");
}

void Monitor::on_notice(const std::string& sentence) { log(LogLevel::Warning, sentence); }

void Monitor::close() {
  set_status("");
  for (const auto& [code, count] : warnings_) {
    if (count <= kWarningsShownOfAKind || is_logged(LogLevel::Detail)) continue;
    const std::string noun = fmt::format("more {} warning", name_of(code));
    log(LogLevel::Warning, count_of(count - kWarningsShownOfAKind, noun) + "; see --verbose");
  }
}

}  // namespace warpmate::cli
