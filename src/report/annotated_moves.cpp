#include "report/annotated_moves.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <span>
#include <vector>

#include "report/comment_commands.hpp"
#include "report/movetext.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

using pgn::Token;
using Tokens = std::span<const Token>;

struct Verdict {
  int glyph;
  std::string_view word;
};

Verdict verdict_of(const MoveNote& note) {
  if (note.is_praised) return {1, "Excellent"};
  constexpr std::array<Verdict, 4> kVerdicts{
      {{0, ""}, {6, "Inaccuracy"}, {2, "Mistake"}, {4, "Blunder"}}};
  return kVerdicts[static_cast<std::size_t>(note.judgement)];
}

std::string padded(std::string_view words) { return std::string(" ").append(words) + ' '; }

/// A comment, or a variation without its parentheses.
struct Remark {
  std::string_view comment;
  Tokens variation;

  [[nodiscard]] bool is_variation() const { return !variation.empty(); }
};

/// Each move is followed by its glyphs, its eval, the comments that came directly after it, our
/// comment and variation, and then the rest in the order of the input.
class AnnotatedMoves {
 public:
  AnnotatedMoves(std::string& out, const CheckedGame& game)
      : game_(game), tokens_(game.written.tokens), writer_(out, game, Notation::San) {}

  void write(const GameNotes& notes) {
    collect_remarks();
    if (game_.written.find_tag("FEN") != nullptr && !notes.start_eval_was_given)
      write_eval(notes.start_eval);
    write_comments();
    Position position = game_.start;
    for (std::size_t ply = 0; ply < game_.moves.size(); ++ply) {
      ++next_;
      collect_remarks();
      write_move(position, game_.moves[ply]);
      write_notes(position, notes.moves[ply]);
      position = play(position, game_.moves[ply]);
    }
    writer_.close(game_.written.result());
  }

 private:
  /// Takes what stands before the next move of the main line. Glyphs wait for a move.
  void collect_remarks() {
    remarks_.clear();
    rewritten_.clear();
    next_remark_ = 0;
    for (; next_ < tokens_.size() && tokens_[next_].kind != Token::Kind::Move; ++next_) {
      const Token& token = tokens_[next_];
      if (token.kind == Token::Kind::Glyph) glyphs_.push_back(&token);
      if (token.kind == Token::Kind::Comment) remarks_.push_back({token.text, {}});
      if (token.kind == Token::Kind::Open) {
        const std::size_t first = next_ + 1;
        next_ = pgn::find_close(tokens_, first);
        remarks_.push_back({{}, Tokens(tokens_).subspan(first, next_ - first)});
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

  void drop_earlier_evals() {
    std::size_t kept = 0;
    for (Remark remark : remarks_) {
      if (const std::optional<std::string> rest = without_evals(remark.comment)) {
        if (rest->empty()) continue;
        remark.comment = rewritten_.emplace_back(padded(*rest));
      }
      remarks_[kept++] = remark;
    }
    remarks_.resize(kept);
  }

  /// Shares a comment with other commands, such as the clock, where they fit on one line.
  void write_eval(std::optional<Eval> eval) {
    if (!eval) return;
    drop_earlier_evals();
    std::string text = " [%eval ";
    text.append(eval_text(*eval)).append("] ");
    const std::string_view first = remarks_.empty() ? "" : pgn::trim(remarks_.front().comment);
    const bool fits = text.size() + first.size() + 3 <= pgn::kMaxLineBytes &&
                      pgn::find_line_end(first, 0) == first.size();
    // A marker that another program has merged with other text must not come to open a comment.
    if (first.starts_with("[%") && (fits || read_marker(first))) {
      text.append(first) += ' ';
      next_remark_ = 1;
    }
    writer_.comment(text);
  }

  /// Up to the next variation.
  void write_comments() {
    for (; next_remark_ < remarks_.size() && !remarks_[next_remark_].is_variation();
         ++next_remark_) {
      writer_.comment(remarks_[next_remark_].comment);
    }
  }

  void write_notes(const Position& before, const MoveNote& note) {
    drop_earlier_notes();
    const bool is_judged = std::ranges::any_of(glyphs_, pgn::judges_move, &Token::glyph);
    const int own_glyph = is_judged ? 0 : verdict_of(note).glyph;
    if (own_glyph != 0) writer_.glyph(own_glyph);
    writer_.write_glyphs();
    if (!note.eval_was_given) write_eval(note.eval);
    write_comments();
    if (note.judgement != Judgement::None || own_glyph != 0)
      write_judgement(before, note, own_glyph);
    while (next_remark_ < remarks_.size()) {
      write_variation(before, remarks_[next_remark_++].variation);
      write_comments();
    }
  }

  void write_judgement(Position position, const MoveNote& note, int own_glyph) {
    const std::vector<Move>& line = note.better_line;
    std::string text = marker_text({own_glyph, line.empty() ? 0U : 1U});
    text.append(" ").append(verdict_of(note).word).append(".");
    if (!note.reason.empty()) text.append(" ").append(note.reason);
    if (!line.empty()) text.append(" ").append(to_san(position, line.front())).append(" was best.");
    writer_.wrapped_comment(text);
    if (line.empty()) return;
    writer_.open_variation();
    for (const Move move : line) {
      write_move(position, move);
      position = play(position, move);
    }
    writer_.close_variation();
  }

  void write_variation(const Position& start, Tokens tokens) {
    writer_.open_variation();
    writer_.write_line(start, tokens);
    writer_.close_variation();
  }

  void write_move(const Position& position, Move move) {
    writer_.write_move(DescriptiveBoard(position), move);
  }

  const CheckedGame& game_;
  const std::vector<Token>& tokens_;
  std::size_t next_ = 0;
  Movetext writer_;
  std::vector<const Token*>& glyphs_ = writer_.glyphs();
  std::vector<Remark> remarks_;
  std::size_t next_remark_ = 0;
  std::deque<std::string> rewritten_;  // what `remarks_` points to, where it differs from the input
};

}  // namespace

void write_annotated_moves(std::string& out, const CheckedGame& game, const GameNotes& notes) {
  AnnotatedMoves(out, game).write(notes);
}

}  // namespace warpmate
