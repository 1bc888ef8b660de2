#include "pgn/diagnostics.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace warpmate::pgn {

std::string_view name_of(Code code) {
  constexpr auto kNames = std::to_array<std::string_view>({"illegal-move",
                                                           "ambiguous-move",
                                                           "unreadable-move",
                                                           "invalid-fen",
                                                           "malformed-tag",
                                                           "unclosed-comment",
                                                           "unclosed-variation",
                                                           "unmatched-bracket",
                                                           "no-game",
                                                           "limit-exceeded",
                                                           "cut-game",
                                                           "bad-variation",
                                                           "wrong-check-mark",
                                                           "wrong-capture-mark",
                                                           "null-move",
                                                           "missing-result",
                                                           "result-mismatch",
                                                           "result-contradicts-board",
                                                           "duplicate-tag",
                                                           "nested-comment",
                                                           "text-outside-game",
                                                           "dropped-castling-rights",
                                                           "dropped-en-passant",
                                                           "unreachable-position",
                                                           "unsupported-variant",
                                                           "wrong-case",
                                                           "guessed-move",
                                                           "repaired-move",
                                                           "play-after-dead-position",
                                                           "not-utf8",
                                                           "unknown-operation",
                                                           "bad-operand",
                                                           "nul-bytes",
                                                           "ambiguous-eval",
                                                           "repaired-result"});
  static_assert(kNames.size() == kCodeCount);
  return kNames[static_cast<std::size_t>(code)];
}

std::string_view name_of(Severity severity) {
  return severity == Severity::Error ? "error" : "warning";
}

void Diagnostics::add(Code code, std::string_view where, std::string message) {
  const bool is_error = severity_of(code) == Severity::Error;
  if (!is_error && all_.size() >= kMaxWarnings) return;
  has_error_ = has_error_ || is_error;
  all_.push_back({code, std::move(message), where, {}});
}

void Diagnostics::locate(std::string_view text, Place start) {
  std::ranges::stable_sort(all_, {}, [](const Diagnostic& found) { return found.where.data(); });

  for (Diagnostic& diagnostic : all_) {
    start = start.after(up_to(text, diagnostic.where));
    diagnostic.place = start;
    text = diagnostic.where;
  }
}

}  // namespace warpmate::pgn
