#include "report/pgn/others_notes.hpp"

#include <algorithm>

#include "game/facts/commands.hpp"
#include "game/facts/evals.hpp"
#include "game/text_hash.hpp"
#include "report/pgn/own_notes.hpp"
#include "report/tables/rows.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

/// By the fields that `provenance` writes.
bool has_only_our_evals(const pgn::Game& game) {
  const pgn::Tag* const tag = game.find_tag("Warpmate");
  return tag != nullptr &&
         std::ranges::none_of(
             std::array{"; evals kept", "; engine ", "; verified by "},
             [&](auto field) { return tag->value.find(field) != std::string::npos; });
}

class NoteCollector {
 public:
  explicit NoteCollector(const pgn::Game& game) : has_only_our_evals_(has_only_our_evals(game)) {}

  /// For the move of the main line with that ply, from 1, or for the start.
  void add(std::size_t ply, const MoveAnnotations& annotations) {
    const std::uint64_t place = scramble(ply + 1);
    for (const pgn::Token& glyph : annotations.glyphs) add_hash(scramble(place + glyph.glyph));
    for (const Remark& remark : annotations.remarks) {
      remark.is_variation() ? add_variation(place, remark.variation)
                            : add_comment(place, remark.comment, true);
    }
  }

  OthersNotes take() {
    std::ranges::sort(notes_.hashes);
    const auto repeated = std::ranges::unique(notes_.hashes);
    notes_.hashes.erase(repeated.begin(), repeated.end());
    return std::move(notes_);
  }

 private:
  void add_hash(std::uint64_t hash) { notes_.hashes.push_back(static_cast<std::uint32_t>(hash)); }

  /// Programs wrap lines anew, and turn braces into parentheses.
  void add_text(std::uint64_t place, std::string text) {
    std::erase_if(text, [](unsigned char c) {
      return c <= ' ' || c == '{' || c == '}' || c == '(' || c == ')';
    });
    if (!text.empty()) add_hash(hash_text(text, place));
  }

  void add_eval(std::uint64_t place, std::string_view value) {
    const std::optional<Eval> eval = read_eval(value);
    if (eval && has_only_our_evals_ && value == eval_text(*eval)) return;
    notes_.has_evals = true;
    notes_.has_unreadable_evals = notes_.has_unreadable_evals || !eval;
    add_text(place, std::string(value));
  }

  void add_comment(std::uint64_t place, std::string_view comment, bool is_in_main_line) {
    add_text(place, words_of(comment));
    for (std::size_t at = comment.find("[%"); at != std::string_view::npos;
         at = comment.find("[%", at + 1)) {
      const std::string_view command =
          comment.substr(at, comment.find_first_of("[]", at + 1) - at + 1);
      if (find_command(command, "clk") || find_command(command, "emt")) {
        notes_.has_clocks = true;
      } else if (const auto eval = find_command(command, "eval"); eval && is_in_main_line) {
        add_eval(place, eval->value);
      } else {
        add_text(place, std::string(command));
      }
    }
  }

  void add_variation(std::uint64_t place, std::span<const pgn::Token> tokens) {
    struct Level {
      std::uint64_t before_last_move, now;
    };
    std::vector<Level> levels{{place, scramble(place)}};
    for (const pgn::Token& token : tokens) {
      const Level level = levels.back();
      switch (token.kind) {
        case pgn::Token::Kind::Move:
          levels.back() = {level.now, scramble(level.now ^ token.move)};
          add_hash(levels.back().now);
          notes_.variations += notes_.hashes.back() | 1;
          break;
        case pgn::Token::Kind::Glyph:
          add_hash(scramble(level.now + token.glyph + 1));
          break;
        case pgn::Token::Kind::Comment:
          add_comment(level.now, token.text, false);
          break;
        case pgn::Token::Kind::Open:
          levels.push_back({level.before_last_move, level.before_last_move});
          break;
        case pgn::Token::Kind::Close:
          levels.pop_back();
          break;
      }
    }
  }

  bool has_only_our_evals_;
  OthersNotes notes_;
};

}  // namespace

OthersNotes others_notes_of(const CheckedGame& game) {
  const std::vector<pgn::Token>& tokens = game.written.tokens;
  if (tokens.size() == game.moves.size()) return {};
  NoteCollector collector(game.written);
  std::forward_list<std::string> texts;
  MoveAnnotations annotations{texts};
  Position position = game.start;
  for (std::size_t ply = 0, next = 0; ply <= game.moves.size(); ++ply, ++next) {
    annotations.collect(tokens, next);
    if (ply > 0) {
      take_own_notes(annotations, position);
      position = play(position, game.moves[ply - 1]);
    }
    collector.add(ply, annotations);
    annotations.glyphs.clear();
  }
  OthersNotes notes = collector.take();
  if (!notes.has_evals) return notes;
  notes.source = game.written.tag_value("Warpmate").value_or("");
  notes.has_unreadable_evals = notes.has_unreadable_evals || !find_ambiguous_eval(game).empty();
  return notes;
}

}  // namespace warpmate
