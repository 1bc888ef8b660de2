// What is wrong with a game, and where.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pgn/text.hpp"

namespace warpmate::pgn {

/// An error makes a game invalid.
enum class Severity : std::uint8_t { Warning, Error };

/// The names that `name_of` gives are part of the output format.
enum class Code : std::uint8_t {
  // Errors.
  IllegalMove,
  AmbiguousMove,
  UnreadableMove,
  InvalidFen,
  MalformedTag,
  UnclosedComment,
  UnclosedVariation,
  UnmatchedBracket,
  NoGame,
  LimitExceeded,
  CutGame,
  // Warnings.
  BadVariation,
  WrongCheckMark,
  WrongCaptureMark,
  NullMove,
  MissingResult,
  ResultMismatch,
  ResultContradictsBoard,
  DuplicateTag,
  NestedComment,
  TextOutsideGame,
  DroppedCastlingRights,
  DroppedEnPassant,
  UnreachablePosition,
  UnsupportedVariant,
  WrongCase,
  GuessedMove,
  RepairedMove,
  PlayAfterDeadPosition,
  NotUtf8,
  UnknownOperation,
  BadOperand,
  NulBytes,
  AmbiguousEval,
  RepairedResult,
};
inline constexpr std::size_t kCodeCount = static_cast<std::size_t>(Code::RepairedResult) + 1;

constexpr Severity severity_of(Code code) {
  return code < Code::BadVariation ? Severity::Error : Severity::Warning;
}

std::string_view name_of(Code code);
std::string_view name_of(Severity severity);

struct Diagnostic {
  Code code;
  std::string message;
  std::string_view where;  // in the game's text
  Place place;             // set by `locate`
};

class Diagnostics {
 public:
  /// Later warnings of one game are dropped.
  static constexpr std::size_t kMaxWarnings = 100;

  /// `where` is a part of the game's text.
  void add(Code code, std::string_view where, std::string message);
  void add_to_last(std::string_view words) { all_.back().message += words; }
  /// Sorts by place, and works out lines and columns for a `text` that begins at `start`.
  void locate(std::string_view text, Place start);
  /// For a text that does not stand in its file as it is.
  void locate_all_at(Place place) {
    for (Diagnostic& diagnostic : all_) diagnostic.place = place;
  }

  [[nodiscard]] bool has_error() const { return has_error_; }
  [[nodiscard]] std::span<const Diagnostic> all() const { return all_; }

 private:
  std::vector<Diagnostic> all_;
  bool has_error_ = false;
};

}  // namespace warpmate::pgn
