#include "report/pgn/annotated_moves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "game/facts/commands.hpp"
#include "game/facts/evals.hpp"
#include "pgn/writer.hpp"
#include "report/pgn/own_notes.hpp"
#include "report/tables/rows.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

using pgn::Token;

std::string sentences_of(const Position& before, const MoveNote& note) {
  std::string text = fmt::format("{}.", verdict_of(note.facts.mark).word);
  append_words(text, note.reason);
  if (!note.better_line.empty())
    append_words(text, fmt::format("{} was best.", to_san(before, note.better_line.front())));
  return text;
}

/// An [%eval] with words in it is someone's remark.
bool is_mere_eval(std::string_view value) {
  return read_eval(value) || value.find_first_of(" \t\r\n") == std::string_view::npos;
}

/// Each move is followed by its glyphs, its eval, the comments that came directly after it, our
/// comment and variations, and then the rest in the order of the input.
class MoveAnnotator {
 public:
  MoveAnnotator(CheckedGame& game, bool wants_remarks)
      : game_(game),
        wants_remarks_(wants_remarks),
        input_(std::exchange(game.written.tokens, {})),
        output_(game.written.tokens),
        given_{game.added_texts} {
    output_.reserve(input_.size() + 2 * game.moves.size());
  }

  AddedNotes add(const GameNotes& notes) {
    collect();
    if (wants_remarks_) added_.remarks.push_back(opening_remarks(given_));
    if (game_.written.find_tag("FEN") != nullptr)
      add_eval(notes.start_eval, notes.start_eval_was_given);
    copy_comments();
    Position position = game_.start;
    for (std::size_t ply = 0; ply < game_.moves.size(); ++ply) {
      output_.push_back(input_[next_++]);
      collect();
      add_note(position, game_.moves[ply], notes.moves[ply]);
      position = play(position, game_.moves[ply]);
    }
    // Other programs refuse a glyph that follows no move.
    for (const Token& glyph : given_.glyphs) add_comment(glyph.text);
    return std::move(added_);
  }

 private:
  std::string_view keep(std::string text) { return given_.texts.emplace_front(std::move(text)); }
  void add_comment(std::string_view text) { output_.push_back({text, Token::Kind::Comment}); }

  void collect() {
    given_.collect(input_, next_);
    next_remark_ = 0;
  }

  [[nodiscard]] bool has_command_for(Eval eval) const {
    std::optional<Eval> last;
    for (const Remark& remark : given_.remarks) {
      if (const std::optional<Eval> found = find_eval(remark.comment)) last = found;
    }
    return last == eval;
  }

  /// Shares a comment with other commands, such as the clock, where they fit on one line.
  void add_eval(std::optional<Eval> eval, bool was_given) {
    if (!eval || (was_given && has_command_for(*eval))) return;
    given_.drop_commands("eval", is_mere_eval);
    std::string text = fmt::format(" [%eval {}] ", eval_text(*eval));
    const std::string_view first =
        given_.remarks.empty() ? "" : pgn::trim(given_.remarks.front().comment);
    const bool fits = text.size() + first.size() + 3 <= pgn::kMaxLineBytes &&
                      pgn::find_line_end(first, 0) == first.size();
    if (first.starts_with("[%") && fits) {
      text += first;
      text += ' ';
      next_remark_ = 1;
    }
    add_comment(keep(std::move(text)));
  }

  /// Up to the next variation.
  void copy_comments() {
    const std::vector<Remark>& remarks = given_.remarks;
    for (; next_remark_ < remarks.size() && !remarks[next_remark_].is_variation(); ++next_remark_)
      add_comment(remarks[next_remark_].comment);
  }

  /// A line of ours has become someone else's once they have written in it, or once a program has
  /// dropped its marker. It need not stand twice.
  [[nodiscard]] bool was_adopted(const std::vector<Move>& line) const {
    return std::ranges::any_of(given_.remarks, [&](const Remark& remark) {
      const std::vector<Move> theirs = moves_of(remark.variation);
      return theirs == line ||
             (line.size() > 1 && std::ranges::mismatch(line, theirs).in1 == line.end());
    });
  }

  /// As they are after a program has dropped the commands that it does not know.
  [[nodiscard]] bool are_words_there(const std::string& words) const {
    return std::ranges::any_of(given_.remarks, [&](const Remark& remark) {
      return without_blanks(remark.comment).find(without_blanks(words)) != std::string::npos;
    });
  }

  [[nodiscard]] OwnNotes own_notes(const Position& before, Move played, const MoveNote& note,
                                   bool is_judged) const {
    const Verdict verdict = verdict_of(note.facts.mark);
    if (verdict.word.empty()) return {};
    OwnNotes own{is_judged ? 0 : verdict.glyph, sentences_of(before, note), {}};
    if (!note.better_line.empty()) own.lines.push_back(note.better_line);
    if (!note.punishment.empty()) {
      std::vector<Move>& line = own.lines.emplace_back(1, played);
      line.insert(line.end(), note.punishment.begin(), note.punishment.end());
    }
    std::erase_if(own.lines, [this](const auto& line) { return was_adopted(line); });
    return own.glyph == 0 && own.lines.empty() && are_words_there(own.words) ? OwnNotes{} : own;
  }

  void add_note(const Position& before, Move played, const MoveNote& note) {
    take_own_notes(given_, before);
    const bool is_judged = std::ranges::any_of(given_.glyphs, pgn::judges_move, &Token::glyph);
    added_.has_marks_of_others = added_.has_marks_of_others || is_judged;
    const OwnNotes own = own_notes(before, played, note, is_judged);
    if (wants_remarks_) added_.remarks.push_back(own.remarks_on(played, given_.commentary()));

    if (own.glyph != 0)
      output_.push_back({{}, Token::Kind::Glyph, static_cast<std::uint8_t>(own.glyph)});
    output_.insert(output_.end(), given_.glyphs.begin(), given_.glyphs.end());
    given_.glyphs.clear();
    add_eval(note.eval, note.eval_was_given);
    copy_comments();
    if (!own.words.empty()) add_comment(keep(pgn::wrapped_comment(marked_comment(own))));
    if (note.is_mark_withheld) add_comment(keep(withholding_comment()));
    for (const std::vector<Move>& line : own.lines) add_line(line);
    while (next_remark_ < given_.remarks.size()) {
      const std::span<const Token> variation = given_.remarks[next_remark_++].variation;
      output_.push_back({{}, Token::Kind::Open});
      output_.insert(output_.end(), variation.begin(), variation.end());
      output_.push_back({{}, Token::Kind::Close});
      copy_comments();
    }
  }

  void add_line(std::span<const Move> line) {
    output_.push_back({{}, Token::Kind::Open});
    for (const Move move : line)
      output_.push_back({{}, Token::Kind::Move, 0, static_cast<std::uint16_t>(move.bits()), true});
    output_.push_back({{}, Token::Kind::Close});
  }

  CheckedGame& game_;
  bool wants_remarks_;
  const std::vector<Token> input_;
  std::vector<Token>& output_;
  std::size_t next_ = 0;
  MoveAnnotations given_;
  std::size_t next_remark_ = 0;
  AddedNotes added_;
};

}  // namespace

AddedNotes add_move_notes(CheckedGame& game, const GameNotes& notes, bool wants_remarks) {
  return MoveAnnotator(game, wants_remarks).add(notes);
}

}  // namespace warpmate
