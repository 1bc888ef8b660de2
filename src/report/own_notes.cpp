#include "report/own_notes.hpp"

#include <charconv>
#include <cmath>
#include <cstdlib>

#include "pgn/text.hpp"

namespace warpmate {
namespace {

constexpr std::string_view kMarker = "[%wm ";

/// Takes a number and the `sign` after it off the front of `text`.
template <typename Number>
bool take_number(std::string_view& text, Number& number, char sign) {
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  if (failure != std::errc{} || !text.starts_with(sign)) return false;
  text.remove_prefix(1);
  return true;
}

}  // namespace

std::string marker_text(OwnNotes notes) {
  return std::string(kMarker) + std::to_string(notes.glyph) + ',' +
         std::to_string(notes.variations) + ']';
}

std::optional<OwnNotes> read_marker(std::string_view comment) {
  comment = pgn::trim(comment);
  if (!comment.starts_with(kMarker)) return std::nullopt;
  comment.remove_prefix(kMarker.size());
  OwnNotes notes;
  if (!take_number(comment, notes.glyph, ',') || !take_number(comment, notes.variations, ']')) {
    return std::nullopt;
  }
  return notes;
}

}  // namespace warpmate
