#include "game/replay.hpp"

#include <string>

#include "warpmate/notation/san.hpp"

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
};

/// "31. Qxe1" or "31... Qxe1"
std::string label(const Position& position, std::string_view move) {
  return std::to_string(position.move_number()) +
         (position.side_to_move() == Color::White ? ". " : "... ") + pgn::excerpt(move);
}

std::pair<Code, std::string_view> verdict_of(SanError error) {
  if (error == SanError::Ambiguous) return {Code::AmbiguousMove, " is ambiguous: "};
  if (error < SanError::Unreachable) return {Code::UnreadableMove, " is unreadable: "};
  return {Code::IllegalMove, " is illegal: "};
}

/// Reads tokens at `next_` and keeps them at `kept_`, which falls behind where several tokens
/// become one comment.
class Replay {
 public:
  explicit Replay(CheckedGame& game)
      : game_(game), tokens_(game.written.tokens), branch_{game.start} {
    game_.moves.reserve(tokens_.size());
    keys_.reserve(tokens_.size());
  }

  bool run() {
    while (next_ < tokens_.size()) {
      const Token::Kind kind = tokens_[next_].kind;
      if (kind == Token::Kind::Move) {
        if (!play_move()) return false;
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
    game_.ending = ending_of(game_.end, keys_.data(), static_cast<int>(keys_.size()));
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

  bool play_move() {
    Token& token = tokens_[next_];
    const ParsedSan parsed = read_san(token.text);
    const ResolvedSan resolved = parsed.error == SanError::None
                                     ? resolve(parsed.san, branch_.position)
                                     : ResolvedSan{.error = parsed.error};
    if (resolved.error != SanError::None) return refuse(resolved.error, parsed.san);
    token.move = static_cast<std::uint16_t>(resolved.move.bits());
    branch_.before_last_move = branch_.position;
    branch_.position = play(branch_.before_last_move, resolved.move);
    branch_.has_move = true;
    if (outer_.empty()) {
      game_.moves.push_back(resolved.move);
      keys_.push_back(branch_.before_last_move.key());
    }
    check_marks(token.text, parsed.san, resolved.move);
    keep();
    return true;
  }

  void check_marks(std::string_view text, const San& san, Move move) {
    const Position& before = branch_.before_last_move;
    const auto warn = [&](Code code, const char* finding) {
      game_.diagnostics.add(
          code, text, label(before, text) + finding + "; it is read as " + to_san(before, move));
    };
    if (move.is_null()) {
      if (!outer_.empty()) return;
      game_.diagnostics.add(Code::NullMove, text,
                            label(before, text) + " passes the turn in the main line");
      return;
    }
    // A move given by its two squares alone has no marks.
    if (san.piece == PieceType::None && !san.captures && san.mark == CheckMark::None) return;
    if (san.mark != check_mark_of(branch_.position)) {
      warn(Code::WrongCheckMark, " has a wrong or missing check mark");
    }
    if (san.captures != before.is_capture(move)) {
      warn(Code::WrongCaptureMark, san.captures ? " captures nothing" : " is a capture");
    }
  }

  /// In a variation, the rest of it becomes a comment and the game goes on.
  bool refuse(SanError error, const San& san) {
    const std::string_view text = tokens_[next_].text;
    const auto [code, verdict] = verdict_of(error);
    std::string message = label(branch_.position, text).append(verdict) + describe(error, san);
    if (outer_.empty()) {
      game_.diagnostics.add(code, text, std::move(message));
      return false;
    }
    game_.diagnostics.add(Code::BadVariation, text, message.append(" (in a variation)"));
    next_ = pgn::find_close(tokens_, next_);
    keep_as_comment(text, false);
    return true;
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
  std::vector<Token>& tokens_;
  std::size_t next_ = 0;
  std::size_t kept_ = 0;
  Branch branch_;
  std::vector<Branch> outer_;
  std::vector<Key> keys_;  // of the main line's positions before the last
};

}  // namespace

bool replay(CheckedGame& game) { return Replay(game).run(); }

}  // namespace warpmate
