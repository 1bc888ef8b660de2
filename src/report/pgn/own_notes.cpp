#include "report/pgn/own_notes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "game/facts/commands.hpp"
#include "io/checksum.hpp"
#include "pgn/text.hpp"
#include "report/pgn/own_notes_format1.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate {
namespace {

constexpr std::string_view kCommand = "wm";
constexpr std::size_t kNowhere = std::string_view::npos;
/// The search for our words takes time with both. The notes of any further marker are kept.
constexpr std::size_t kMostMarkers = 4;
constexpr std::size_t kLongestWords = 2000;

constexpr auto kVerdicts = std::to_array<Verdict>({{Mark::Inaccuracy, 6, "Inaccuracy"},
                                                   {Mark::Mistake, 2, "Mistake"},
                                                   {Mark::Blunder, 4, "Blunder"},
                                                   {Mark::Good, 1, "Good move"},
                                                   {Mark::Brilliant, 3, "Brilliant"}});

struct Marker {
  int glyph = 0;
  std::size_t lines = 0;
  /// Of the words without their blanks, which other programs change. 0 in format 1.
  std::size_t length = 0;
  std::vector<std::uint32_t> checksums;  // of the words, and then of each line
  bool withholds_mark = false;           // then it has no notes
  std::size_t remark = 0;                // in which it stands
  std::string_view text;
};

Mark mark_named_by(std::string_view words) {
  for (const Verdict& verdict : kVerdicts) {
    if (words.starts_with(verdict.word)) return verdict.mark;
  }
  return words.starts_with("Excellent.") ? Mark::Good : Mark::None;  // in format 1
}

bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }

std::uint32_t checksum_of(std::span<const Move> line) {
  std::uint32_t sum = 0;
  for (const Move move : line) sum = io::checksum(to_uci(move, true), sum);
  return sum;
}

std::optional<Marker> read_marker(std::string_view value) {
  constexpr std::size_t kDecimalFields = 3;
  const std::string list = without_blanks(value) + ',';
  std::vector<std::uint32_t> fields;
  for (const char* at = list.data(); at != list.data() + list.size(); ++at) {
    const int base = fields.size() < kDecimalFields ? 10 : 16;
    const auto [end, failure] =
        std::from_chars(at, list.data() + list.size(), fields.emplace_back(), base);
    if (failure != std::errc{} || *end != ',') return std::nullopt;
    at = end;
  }
  if (fields.size() < 2 || fields[0] > 6) return std::nullopt;
  Marker marker;
  marker.glyph = static_cast<int>(fields[0]);
  marker.lines = fields[1];
  marker.withholds_mark = fields == std::vector<std::uint32_t>{0, 0, 0};
  if (fields.size() == 2 || marker.withholds_mark) return marker;
  if (fields.size() != kDecimalFields + 1 + marker.lines || fields[2] == 0 ||
      fields[2] > kLongestWords)
    return std::nullopt;
  marker.length = fields[2];
  marker.checksums.assign(fields.begin() + kDecimalFields, fields.end());
  return marker;
}

/// Where in `text` the words with the marker's checksum first stand; empty if nowhere.
std::string_view find_checked_words(std::string_view text, const Marker& marker) {
  const std::string letters = without_blanks(text);
  for (std::size_t first = 0; first + marker.length <= letters.size(); ++first) {
    const std::string_view part = std::string_view(letters).substr(first, marker.length);
    if (part.front() < 'A' || part.front() > 'Z' || part.back() != '.' ||
        io::checksum(part) != marker.checksums.front())
      continue;
    const auto after_letters = [&](std::size_t count) {
      const auto* at = text.begin();
      for (; count > 0; ++at) count -= is_blank(*at) ? 0 : 1;
      return at;
    };
    return {after_letters(first + 1) - 1, after_letters(first + marker.length)};
  }
  return {};
}

std::string with_single_spaces(std::string_view text) {
  std::string words;
  for (const char c : text) {
    if (!is_blank(c) || !words.ends_with(' ')) words += is_blank(c) ? ' ' : c;
  }
  return words;
}

/// Takes the notes of one marker out of a move's annotations.
class Taker {
 public:
  Taker(MoveAnnotations& annotations, Marker marker)
      : annotations_(annotations), remarks_(annotations.remarks), marker_(std::move(marker)) {}

  OwnNotes take(const Position& before) {
    const std::string_view comment = remarks_[marker_.remark].comment;
    const std::string_view after(marker_.text.end(), comment.end());
    take_words(comment, after);
    for (std::size_t line = 1; line < marker_.checksums.size(); ++line) take_checked_line(line);
    if (marker_.length == 0 && marker_.lines > 0) {
      const std::string named = format1::best_move_in(notes_.words.empty() ? after : notes_.words);
      take_line(format1::find_line(remarks_, before, named));
    }
    std::vector<pgn::Token>& glyphs = annotations_.glyphs;
    const auto glyph = std::ranges::find(glyphs, marker_.glyph, &pgn::Token::glyph);
    if (marker_.glyph != 0 && glyph != glyphs.end()) {
      notes_.glyph = marker_.glyph;
      glyphs.erase(glyph);
    }
    return notes_;
  }

 private:
  [[nodiscard]] std::string_view find_words(std::string_view text) const {
    if (marker_.withholds_mark) return {};
    return marker_.length > 0 ? find_checked_words(text, marker_)
                              : format1::find_words(text, marker_.lines > 0);
  }

  void cut(std::size_t remark, std::string_view part) {
    const std::string_view comment = remarks_[remark].comment;
    std::string rest;
    append_words(rest, {comment.begin(), part.begin()});
    append_words(rest, {part.end(), comment.end()});
    annotations_.reword(remark, rest);
  }

  /// Someone else may have written the same words, so they are sought first where we put them.
  void take_words(std::string_view comment, std::string_view after) {
    const std::string_view before(comment.begin(), marker_.text.begin());
    std::string_view words = find_words(after);
    if (words.empty()) words = find_words(before);
    std::string rest;
    for (const std::string_view side : {before, after}) {
      const bool has_words =
          !words.empty() && words.begin() >= side.begin() && words.end() <= side.end();
      append_words(rest, has_words ? std::string_view(side.begin(), words.begin()) : side);
      if (has_words) append_words(rest, {words.end(), side.end()});
    }
    annotations_.reword(marker_.remark, rest);
    // Without a checksum, words in another comment may as well be Lichess's.
    for (std::size_t i = remarks_.size(); words.empty() && marker_.length > 0 && i-- > 0;) {
      words = find_words(remarks_[i].comment);
      if (!words.empty()) cut(i, words);
    }
    notes_.words = with_single_spaces(words);
  }

  void take_checked_line(std::size_t line) {
    const auto found = std::ranges::find_if(remarks_, [&](const Remark& remark) {
      return remark.is_variation() && is_bare(remark.variation) &&
             checksum_of(moves_of(remark.variation)) == marker_.checksums[line];
    });
    take_line(found == remarks_.end() ? kNowhere : found - remarks_.begin());
  }

  void take_line(std::size_t remark) {
    if (remark == kNowhere) return;
    notes_.lines.push_back(moves_of(remarks_[remark].variation));
    remarks_.erase(remarks_.begin() + static_cast<std::ptrdiff_t>(remark));
  }

  MoveAnnotations& annotations_;
  std::vector<Remark>& remarks_;
  Marker marker_;
  OwnNotes notes_;
};

std::optional<Marker> find_marker(std::span<const Remark> remarks) {
  for (std::size_t i = 0; i < remarks.size(); ++i) {
    std::string_view rest = remarks[i].comment;
    while (const std::optional<CommentCommand> command = find_command(rest, kCommand)) {
      rest = command->rest_of(rest);
      std::optional<Marker> marker = read_marker(command->value);
      if (!marker) continue;
      marker->remark = i;
      marker->text = command->text;
      return marker;
    }
  }
  return std::nullopt;
}

/// The mark that a comment of ours gives, or withholds.
std::optional<Mark> mark_in(std::string_view comment) {
  const std::optional<CommentCommand> command = find_command(comment, kCommand);
  if (!command) return std::nullopt;
  if (const auto marker = read_marker(command->value); marker && marker->withholds_mark)
    return Mark::None;
  const Mark mark = mark_named_by(pgn::trim(command->rest_of(comment)));
  return mark != Mark::None ? std::optional(mark) : std::nullopt;
}

}  // namespace

std::string without_blanks(std::string_view text) {
  std::string rest(text);
  std::erase_if(rest, is_blank);
  return rest;
}

Verdict verdict_of(Mark mark) {
  const auto* const verdict = std::ranges::find(kVerdicts, mark, &Verdict::mark);
  return verdict != kVerdicts.end() ? *verdict : Verdict{mark, 0, ""};
}

MoveRemarks OwnNotes::remarks_on(Move played, Commentary of_others) const {
  MoveRemarks remarks{
      .mark = mark_named_by(words), .words = words, .of_others = std::move(of_others)};
  for (const std::vector<Move>& line : lines) {
    if (line.front() == played) {
      remarks.punishment.assign(line.begin() + 1, line.end());
    } else {
      remarks.better_line = line;
    }
  }
  return remarks;
}

std::vector<std::optional<Mark>> earlier_marks(const CheckedGame& game) {
  const pgn::Game& written = game.written;
  if (written.find_tag("Warpmate") == nullptr) return {};
  std::vector<std::optional<Mark>> marks(game.moves.size());
  walk_main_line(written, [&](std::size_t plies, std::size_t at) {
    if (plies == 0 || written.tokens[at].kind != pgn::Token::Kind::Comment) return;
    if (const std::optional<Mark> mark = mark_in(written.tokens[at].text)) marks[plies - 1] = mark;
  });
  return marks;
}

std::string withholding_comment() { return fmt::format(" [%{} 0,0,0] ", kCommand); }

std::string marked_comment(const OwnNotes& notes) {
  const std::string letters = without_blanks(notes.words);
  std::vector<std::uint32_t> checksums{io::checksum(letters)};
  for (const std::vector<Move>& line : notes.lines) checksums.push_back(checksum_of(line));
  return fmt::format("[%{} {},{},{},{:08x}] {}", kCommand, notes.glyph, notes.lines.size(),
                     letters.size(), fmt::join(checksums, ","), notes.words);
}

OwnNotes take_own_notes(MoveAnnotations& annotations, const Position& before) {
  OwnNotes latest;
  for (std::size_t taken = 0; taken < kMostMarkers; ++taken) {
    std::optional<Marker> marker = find_marker(annotations.remarks);
    if (!marker) return latest;
    latest = Taker(annotations, std::move(*marker)).take(before);
  }
  annotations.drop_commands(kCommand,
                            [](std::string_view value) { return read_marker(value).has_value(); });
  return latest;
}

}  // namespace warpmate
