// Whatever people and other programs do between two annotations, nothing of theirs is lost.
#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "game/facts/commands.hpp"
#include "report/pgn/annotated_pgn.hpp"
#include "report/pgn/remarks.hpp"
#include "support/property.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {
namespace {

using pgn::Token;
using Kind = Token::Kind;
using Dice = std::mt19937;

std::vector<Move> random_line(Position position, std::size_t plies, Dice& dice) {
  std::vector<Move> line;
  for (MoveList moves(position); line.size() < plies && !moves.empty();
       moves = MoveList(position)) {
    line.push_back(moves[static_cast<int>(dice() % moves.size())]);
    position = position.after(line.back());
  }
  return line;
}

/// Each seed stands for other settings.
GameNotes random_notes(const CheckedGame& game, std::uint32_t seed) {
  Dice dice(seed);
  GameNotes notes;
  Position position = game.start;
  for (const Move move : game.moves) {
    MoveNote& note = notes.moves.emplace_back();
    note.eval = Eval{Eval::Unit::Centipawns, static_cast<int>(dice() % 500)};
    note.facts.mark = static_cast<Mark>(dice() % 7);
    if (dice() % 2 == 0) note.reason = fmt::format("Loses {} pawns to a long line.", dice() % 9);
    if (is_error(note.facts.mark)) {
      note.better_line = random_line(position, 1 + dice() % 4, dice);
      note.punishment = random_line(position.after(move), dice() % 3, dice);
    }
    position = position.after(move);
  }
  return notes;
}

template <typename Change>
std::string changed(const std::string& text, Change change) {
  CheckedGame game;
  game.record.text = text;
  check(game);
  RC_ASSERT(game.status == GameStatus::Ok);
  change(game);
  std::string out;
  write_converted(out, game, Notation::San);
  return out;
}

std::string annotated(const std::string& text, std::uint32_t seed) {
  return changed(text,
                 [&](CheckedGame& game) { add_notes(game, random_notes(game, seed), "test"); });
}

/// A coach, who writes words that stand nowhere else, and the programs that they use.
class Editor {
 public:
  explicit Editor(std::uint32_t seed) : dice_(seed) {}

  void edit(CheckedGame& game) {
    const std::vector<Token> input = std::exchange(game.written.tokens, {});
    std::vector<Token>& out = game.written.tokens;
    MoveAnnotations annotations{game.added_texts};
    Position position = game.start;
    for (std::size_t next = 0; next < input.size();) {
      out.push_back(input[next++]);
      const Move played = Move::from_bits(out.back().move);
      annotations.glyphs.clear();
      annotations.collect(input, next);
      out.insert(out.end(), annotations.glyphs.begin(), annotations.glyphs.end());
      if (happens()) add_variation(game, position);
      if (happens()) std::ranges::shuffle(annotations.remarks, dice_);
      copy(game, annotations.remarks, position);
      position = position.after(played);
    }
  }

  std::vector<std::string> words;

 private:
  bool happens() { return dice_() % 4 == 0; }
  std::string new_word() { return words.emplace_back(fmt::format("Word{}x.", words.size())); }
  static void add_comment(CheckedGame& game, std::string text) {
    game.written.tokens.push_back({game.added_texts.emplace_front(std::move(text)), Kind::Comment});
  }

  void add_variation(CheckedGame& game, const Position& position) {
    std::vector<Token>& out = game.written.tokens;
    out.push_back({{}, Kind::Open});
    for (const Move move : random_line(position, 2, dice_))
      out.push_back({{}, Kind::Move, 0, static_cast<std::uint16_t>(move.bits()), true});
    add_comment(game, new_word());
    out.push_back({{}, Kind::Close});
  }

  std::string reworded(std::string comment) {
    if (const auto marker = find_command(comment, "wm"); marker && happens()) {
      const std::string text(marker->text);
      comment.erase(comment.find(text), text.size());
      comment.insert(happens() ? 0 : comment.size(), text);
    }
    if (happens()) std::ranges::replace(comment, ' ', '\n');
    const std::size_t end = comment.find(". ", dice_() % (comment.size() + 1));
    if (end != std::string::npos && happens()) comment.insert(end + 2, new_word() + ' ');
    return happens() ? fmt::format("{} {} {}", new_word(), comment, new_word()) : comment;
  }

  void copy(CheckedGame& game, std::span<const Remark> remarks, const Position& position) {
    std::vector<Token>& out = game.written.tokens;
    const bool merges_comments = happens();
    std::string merged;
    for (const Remark& remark : remarks) {
      if (!remark.is_variation()) {
        const std::string comment = reworded(std::string(remark.comment));
        merges_comments ? append_words(merged, comment) : add_comment(game, comment);
        continue;
      }
      out.push_back({{}, Kind::Open});
      out.push_back(remark.variation.front());
      if (happens()) add_comment(game, new_word());
      if (happens()) add_variation(game, position);
      out.insert(out.end(), remark.variation.begin() + 1, remark.variation.end());
      out.push_back({{}, Kind::Close});
    }
    if (!merged.empty()) add_comment(game, merged);
  }

  Dice dice_;
};

std::size_t count_in(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1))
    ++count;
  return count;
}

const std::string kGame = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Nf6 5. d4 exd4 *";

std::vector<std::uint32_t> some_seeds() {
  return *rc::gen::resize(6, rc::gen::container<std::vector<std::uint32_t>>(
                                 rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>())));
}

TEST(Reannotation, KeepsEveryWordAndMoveAndReachesAFixedPoint) {
  testing::check_property(300, [] {
    const std::vector<std::uint32_t> seeds = some_seeds();
    Editor editor(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
    std::string text = kGame;
    for (const std::uint32_t seed : seeds) {
      text = annotated(changed(text, [&](CheckedGame& game) { editor.edit(game); }), seed);
      for (const std::string& word : editor.words) RC_ASSERT(count_in(text, word) == 1U);
      RC_ASSERT(count_in(text, "[%wm") == count_in(annotated(kGame, seed), "[%wm"));
      RC_ASSERT(annotated(text, seed) == text);
    }
    RC_ASSERT(changed(text, strip) == changed(kGame, strip));
  });
}

TEST(Reannotation, LeavesNoTraceOfEarlierSettings) {
  testing::check_property(100, [] {
    std::string text = kGame;
    for (const std::uint32_t seed : some_seeds()) {
      text = annotated(text, seed);
      RC_ASSERT(text == annotated(kGame, seed));
    }
  });
}

}  // namespace
}  // namespace warpmate
