#include "game/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "game/algebraic.hpp"
#include "game/descriptive_line.hpp"
#include "game/plain_moves.hpp"
#include "game/result_signal.hpp"

namespace warpmate {
namespace {

using pgn::Code;
using pgn::Token;

/// The main line or a variation, as far as it has been played.
struct Branch {
  Position position;
  Position before_last_move{};
  bool has_move = false;
  std::size_t open = 0;  // where its Open token is kept
  /// In descriptive notation, which is read a line at a time: why its first open move is so.
  std::optional<Finding> failure{};
};

/// Whether the same squares were occupied twice before, since the last capture or pawn move.
bool may_end_in_repetition(const CheckedGame& game) {
  const std::size_t reach = std::min<std::size_t>(game.moves.size(), game.end.halfmove_clock());
  Bitboard changed = 0;
  int returns = 0;
  for (std::size_t ago = 1; ago <= reach; ++ago) {
    const Move move = game.moves[game.moves.size() - ago];
    changed ^= bit(move.from()) ^ bit(move.to());
    returns += changed == 0 ? 1 : 0;
  }
  return returns >= 2;
}

/// Few games need the keys of their positions, so replaying keeps none.
Ending ending_of_game(const CheckedGame& game) {
  if (!may_end_in_repetition(game)) return ending_of(game.end);
  std::vector<Key> keys;
  keys.reserve(game.moves.size());
  Position position = game.start;
  for (const Move move : game.moves) {
    keys.push_back(position.key());
    position = play(position, move);
  }
  return ending_of(game.end, keys.data(), static_cast<int>(keys.size()));
}

/// Reads tokens at `next_` and keeps them at `kept_`, which falls behind where several tokens
/// become one comment.
class Replay {
 public:
  Replay(CheckedGame& game, const ReadingOptions& options)
      : game_(game),
        is_descriptive_(options.notation == Notation::Descriptive),
        is_english_(!is_descriptive_ && options.letters.empty()),
        repairs_(options.repairs),
        tokens_(game.written.tokens),
        algebraic_(options.letters, tokens_),
        branch_{game.start} {
    game_.moves.reserve(tokens_.size());
  }

  bool run() {
    while (next_ < tokens_.size()) {
      const Token::Kind kind = tokens_[next_].kind;
      if (kind == Token::Kind::Move) {
        if (!(is_english_ && play_plain_run()) && !play_move()) return false;
      } else if (kind == Token::Kind::Open) {
        open_variation();
      } else if (kind == Token::Kind::Close) {
        close_variation();
      } else {
        keep();
      }
    }
    tokens_.resize(kept_);
    game_.end = branch_.position;
    game_.ending = mate_ == game_.end ? Ending::Checkmate : ending_of_game(game_);
    if (!game_.moves.empty() && has_insufficient_material(branch_.before_last_move))
      warn_of_dead_position();
    return true;
  }

 private:
  void keep() { tokens_[kept_++] = tokens_[next_++]; }

  /// The text from `first` to the Close at `next_`, which is passed if `with_close`.
  void keep_as_comment(std::string_view first, bool with_close) {
    const std::string_view close = tokens_[next_].text;
    if (with_close) ++next_;
    tokens_[kept_++] = {pgn::up_to(first, close.substr(with_close ? 1 : 0)), Token::Kind::Comment};
  }

  /// False if the next move is not a plain one.
  bool play_plain_run() {
    const auto play_run = [this, plies = game_.moves.size()](bool has_small_pieces) {
      game_.moves.resize(plies);
      const std::string& text = game_.record.text;
      return play_plain_moves(branch_.position, std::span(tokens_).subspan(next_),
                              {text.data() + text.size(), has_small_pieces},
                              outer_.empty() ? &game_.moves : nullptr);
    };
    // A plain move has no small piece letter, so the first run need not be searched for one.
    PlainRun run = play_run(next_ > 0 && algebraic_.has_small_pieces());
    if (next_ == 0 && algebraic_.has_small_pieces(run.tokens)) run = play_run(true);
    if (run.tokens == 0) return false;
    branch_.position = run.position;
    branch_.before_last_move = run.before_last_move;
    branch_.has_move = true;
    if (kept_ < next_) std::copy_n(&tokens_[next_], run.tokens, &tokens_[kept_]);
    next_ += run.tokens;
    kept_ += run.tokens;
    return true;
  }

  bool play_move() {
    Token& token = tokens_[next_];
    if (is_descriptive_ && !token.is_resolved) {
      if (!branch_.failure) resolve_descriptive_line();
      if (!token.is_resolved) return refuse(*branch_.failure);
    }
    if (token.is_resolved) {
      advance(Move::from_bits(token.move));
    } else {
      const AlgebraicMove read = algebraic_.read(token.text, branch_.position);
      if (read.error != SanError::None) return refuse(refusal_of(read, branch_.position));
      token.move = static_cast<std::uint16_t>(read.move.bits());
      advance(read.move);
      if (!read.move.is_null()) check_spelling(token.text, read);
    }
    keep();
    return true;
  }

  void advance(Move move) {
    branch_.before_last_move = branch_.position;
    branch_.position = play(branch_.before_last_move, move);
    branch_.has_move = true;
    if (!outer_.empty()) return;
    game_.moves.push_back(move);
    if (move.is_null()) {
      const std::string_view text = tokens_[next_].text;
      game_.diagnostics.add(
          Code::NullMove, text,
          label(branch_.before_last_move, text) + " passes the turn in the main line");
    }
  }

  void resolve_descriptive_line() {
    const std::vector<Token*> moves = pgn::moves_of_line(std::span(tokens_).subspan(next_));
    const LineReading line = read_descriptive_line(branch_.position, moves);
    settle(moves, line.moves);
    for (const auto& [ply, finding] : line.warnings)
      game_.diagnostics.add(finding.code, moves[ply]->text, finding.message);
    branch_.failure = line.failure;
  }

  void check_spelling(std::string_view text, const AlgebraicMove& read) {
    const Position& before = branch_.before_last_move;
    const auto warn = [&](Code code, const char* finding) {
      game_.diagnostics.add(code, text,
                            fmt::format("{}{}; it is read as {}", label(before, text), finding,
                                        to_san(before, read.move)));
    };
    const San& san = read.san;
    if (read.has_wrong_case) warn(Code::WrongCase, " has a letter in the wrong case");
    // A move given by its two squares alone has no marks.
    if (san.piece == PieceType::None && !san.captures && san.mark == CheckMark::None) return;
    const CheckMark mark = check_mark_of(branch_.position);
    if (mark == CheckMark::Mate) mate_ = branch_.position;
    if (san.mark != mark) {
      warn(Code::WrongCheckMark, " has a wrong or missing check mark");
    }
    if (san.captures != before.is_capture(read.move)) {
      warn(Code::WrongCaptureMark, san.captures ? " captures nothing" : " is a capture");
    }
  }

  /// In a variation, the rest of it becomes a comment and the game goes on.
  bool refuse(const Finding& finding) {
    const std::string_view text = tokens_[next_].text;
    std::string message = label(branch_.position, text) + finding.message;
    if (outer_.empty()) {
      if (finding.code == Code::IllegalMove && !is_descriptive_ && !game_.is_position &&
          is_result_signal(std::span(tokens_).subspan(next_), branch_.position, algebraic_)) {
        return refuse_result_signal(std::move(message));
      }
      game_.diagnostics.add(finding.code, text, std::move(message));
      return false;
    }
    game_.diagnostics.add(Code::BadVariation, text, message + " (in a variation)");
    next_ = pgn::find_close(tokens_, next_);
    keep_as_comment(text, false);
    return true;
  }

  bool refuse_result_signal(std::string message) {
    const std::string_view text = tokens_[next_].text;
    message += ". An electronic board records the kings being put in the centre after a game";
    if (!repairs_) {
      game_.diagnostics.add(Code::IllegalMove, text,
                            message + "; `warpmate convert --repair` makes that a comment");
      return false;
    }
    game_.diagnostics.add(Code::RepairedMove, text, message + ", so this becomes a comment");
    const std::vector<Token> comments = signal_as_comments(tokens_, next_, game_.repair_note);
    tokens_.resize(next_);
    tokens_.insert(tokens_.end(), comments.begin(), comments.end());
    return true;
  }

  void warn_of_dead_position() {
    Position position = game_.start;
    for (const Token* const token : pgn::moves_of_line(tokens_)) {
      if (has_insufficient_material(position)) {
        return game_.diagnostics.add(
            Code::PlayAfterDeadPosition, token->text,
            label(position, token->text) + " is played when neither side can mate any more");
      }
      position = play(position, Move::from_bits(token->move));
    }
  }

  void open_variation() {
    if (!branch_.has_move) {
      const std::string_view open = tokens_[next_].text;
      game_.diagnostics.add(Code::BadVariation, open, "this variation follows no move");
      next_ = pgn::find_close(tokens_, next_ + 1);
      keep_as_comment(open, true);
      return;
    }
    outer_.push_back(branch_);
    branch_ = {.position = outer_.back().before_last_move, .open = kept_};
    keep();
  }

  void close_variation() {
    if (branch_.has_move) {
      keep();
    } else {
      // Other programs refuse a variation without moves.
      kept_ = branch_.open;
      keep_as_comment(tokens_[kept_].text, true);
    }
    branch_ = outer_.back();
    outer_.pop_back();
  }

  CheckedGame& game_;
  bool is_descriptive_;
  bool is_english_;
  bool repairs_;
  std::vector<Token>& tokens_;
  AlgebraicReader algebraic_;
  std::size_t next_ = 0;
  std::size_t kept_ = 0;
  Branch branch_;
  std::vector<Branch> outer_;
  /// The last mate that was seen, because proving one takes as long as playing twenty moves.
  std::optional<Position> mate_;
};

}  // namespace

bool replay(CheckedGame& game, const ReadingOptions& options) {
  return Replay(game, options).run();
}

std::string label(const Position& position, std::string_view move) {
  return fmt::format("{}{} {}", position.move_number(),
                     position.side_to_move() == Color::White ? "." : "...", pgn::excerpt(move));
}

}  // namespace warpmate
