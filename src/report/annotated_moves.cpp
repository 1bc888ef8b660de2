#include "report/annotated_moves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "game/commands.hpp"
#include "game/evals.hpp"
#include "pgn/writer.hpp"
#include "report/own_notes.hpp"
#include "report/rows.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

using pgn::Token;

struct Verdict {
  std::uint8_t glyph;
  std::string_view word;
};

Verdict verdict_of(const MoveNote& note) {
  constexpr auto kVerdicts = std::to_array<Verdict>({{0, ""},
                                                     {6, "Inaccuracy"},
                                                     {2, "Mistake"},
                                                     {4, "Blunder"},
                                                     {1, "Good move"},
                                                     {3, "Brilliant"},
                                                     {0, ""}});
  return kVerdicts[static_cast<std::size_t>(note.facts.mark)];
}

std::string sentences_of(const Position& before, const MoveNote& note) {
  std::string text = fmt::format("{}.", verdict_of(note).word);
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
/// comment and variation, and then the rest in the order of the input.
class MoveAnnotator {
 public:
  explicit MoveAnnotator(CheckedGame& game)
      : game_(game), input_(std::exchange(game.written.tokens, {})), output_(game.written.tokens) {
    output_.reserve(input_.size() + 2 * game.moves.size());
  }

  void add(const GameNotes& notes) {
    collect_remarks();
    if (game_.written.find_tag("FEN") != nullptr)
      add_eval(notes.start_eval, notes.start_eval_was_given);
    copy_comments();
    Position position = game_.start;
    for (std::size_t ply = 0; ply < game_.moves.size(); ++ply) {
      output_.push_back(input_[next_++]);
      collect_remarks();
      add_note(position, notes.moves[ply]);
      position = play(position, game_.moves[ply]);
    }
    // Other programs refuse a glyph that follows no move.
    for (const Token& glyph : glyphs_) add_comment(glyph.text);
  }

 private:
  std::string_view keep(std::string text) {
    return game_.added_texts.emplace_front(std::move(text));
  }
  void add_comment(std::string_view text) { output_.push_back({text, Token::Kind::Comment}); }

  /// Takes what stands before the next move of the main line. Glyphs wait for a move.
  void collect_remarks() {
    remarks_.clear();
    next_remark_ = 0;
    for (; next_ < input_.size() && input_[next_].kind != Token::Kind::Move; ++next_) {
      const Token& token = input_[next_];
      if (token.kind == Token::Kind::Glyph) glyphs_.push_back(token);
      if (token.kind == Token::Kind::Comment) {
        // As it will be written, so that the page is the same after `merge`.
        std::optional<std::string> changed = pgn::writable_comment(token.text);
        remarks_.push_back({changed ? keep(std::move(*changed)) : token.text, {}});
      }
      if (token.kind == Token::Kind::Open) {
        const std::size_t first = next_ + 1;
        next_ = pgn::find_close(input_, first);
        remarks_.push_back({{}, std::span(input_).subspan(first, next_ - first)});
      }
    }
  }

  void drop_earlier_notes() {
    std::optional<OwnNotes> own;
    std::erase_if(remarks_, [&](const Remark& remark) {
      const std::optional<OwnNotes> marker = read_marker(remark.comment);
      if (!own) own = marker;
      return marker.has_value();
    });
    if (!own) return;
    const auto glyph = std::ranges::find(glyphs_, own->glyph, &Token::glyph);
    if (own->glyph != 0 && glyph != glyphs_.end()) glyphs_.erase(glyph);
    std::size_t seen = 0;
    std::erase_if(remarks_, [&](const Remark& remark) {
      return remark.is_variation() && seen++ < own->variations;
    });
  }

  [[nodiscard]] bool has_command_for(Eval eval) const {
    std::optional<Eval> last;
    for (const Remark& remark : remarks_) {
      if (const std::optional<Eval> found = find_eval(remark.comment)) last = found;
    }
    return last == eval;
  }

  /// Shares a comment with other commands, such as the clock, where they fit on one line.
  void add_eval(std::optional<Eval> eval, bool was_given) {
    if (!eval || (was_given && has_command_for(*eval))) return;
    rewrite_comments(remarks_, game_.added_texts, [](std::string_view comment) {
      return without_commands(comment, "eval", is_mere_eval);
    });
    std::string text = fmt::format(" [%eval {}] ", eval_text(*eval));
    const std::string_view first = remarks_.empty() ? "" : pgn::trim(remarks_.front().comment);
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
    for (; next_remark_ < remarks_.size() && !remarks_[next_remark_].is_variation(); ++next_remark_)
      add_comment(remarks_[next_remark_].comment);
  }

  void add_note(const Position& before, const MoveNote& note) {
    drop_earlier_notes();
    const bool is_judged = std::ranges::any_of(glyphs_, pgn::judges_move, &Token::glyph);
    const std::uint8_t own_glyph = is_judged ? 0 : verdict_of(note).glyph;
    if (own_glyph != 0) output_.push_back({{}, Token::Kind::Glyph, own_glyph});
    output_.insert(output_.end(), glyphs_.begin(), glyphs_.end());
    glyphs_.clear();
    add_eval(note.eval, note.eval_was_given);
    copy_comments();
    if (is_error(note.facts.mark) || own_glyph != 0) add_verdict(before, note, own_glyph);
    while (next_remark_ < remarks_.size()) {
      add_variation(remarks_[next_remark_++].variation);
      copy_comments();
    }
  }

  void add_verdict(const Position& before, const MoveNote& note, int own_glyph) {
    std::string text = marker_text({own_glyph, note.better_line.empty() ? 0U : 1U});
    append_words(text, sentences_of(before, note));
    add_comment(keep(pgn::wrapped_comment(text)));
    std::vector<Token> line;
    for (const Move move : note.better_line)
      line.push_back({{}, Token::Kind::Move, 0, static_cast<std::uint16_t>(move.bits()), true});
    if (!line.empty()) add_variation(line);
  }

  void add_variation(std::span<const Token> tokens) {
    output_.push_back({{}, Token::Kind::Open});
    output_.insert(output_.end(), tokens.begin(), tokens.end());
    output_.push_back({{}, Token::Kind::Close});
  }

  CheckedGame& game_;
  const std::vector<Token> input_;
  std::vector<Token>& output_;
  std::size_t next_ = 0;
  std::vector<Token> glyphs_;
  std::vector<Remark> remarks_;
  std::size_t next_remark_ = 0;
};

}  // namespace

void add_move_notes(CheckedGame& game, const GameNotes& notes) { MoveAnnotator(game).add(notes); }

}  // namespace warpmate
