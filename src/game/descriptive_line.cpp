#include "game/descriptive_line.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "game/replay.hpp"
#include "notation/descriptive.hpp"
#include "notation/names.hpp"

namespace warpmate {
namespace {

using pgn::Code;
using Lexeme = pgn::Lexeme;

/// So many readings of a line are followed at once, which keeps the time linear.
constexpr std::size_t kMostReadings = 32;
constexpr std::size_t kNone = -1;

/// The last move of one reading of the line so far.
struct Step {
  std::size_t before;  // an index of the step before
  std::size_t ply;
  Move move;
};

struct Reading {
  DescriptiveBoard board;
  int strain = 0;
  std::size_t step = kNone;
  /// The ply from which another, as good, reading leads to the same board.
  std::size_t doubt = kNone;
};

class LineSearch {
 public:
  explicit LineSearch(const Position& start) : readings_{{DescriptiveBoard(start)}} {}

  /// False, and no change, if no reading has such a move.
  bool extend(const Descriptive& text) {
    std::vector<Reading> next;
    for (const Reading& reading : readings_) {
      for (const auto& [move, strain] : reading.board.readings(text)) {
        steps_.push_back({reading.step, plies_, move});
        add(next,
            {reading.board.after(move), reading.strain + strain, steps_.size() - 1, reading.doubt});
      }
    }
    if (next.empty()) return false;
    std::ranges::stable_sort(next, {}, &Reading::strain);
    while (next.size() > kMostReadings) {
      note_tie(next.front(), next.back());
      next.pop_back();
    }
    readings_ = std::move(next);
    ++plies_;
    return true;
  }

  /// The best reading, and the ply at which an equally good one departs from it.
  std::pair<std::vector<Move>, std::size_t> best() {
    for (const Reading& rival : std::span(readings_).subspan(1)) note_tie(readings_.front(), rival);
    std::vector<Move> moves;
    for (std::size_t at = readings_.front().step; at != kNone; at = steps_[at].before)
      moves.push_back(steps_[at].move);
    std::ranges::reverse(moves);
    return {moves, readings_.front().doubt};
  }

 private:
  void add(std::vector<Reading>& list, const Reading& reading) const {
    const auto twin = std::ranges::find_if(list, [&](const Reading& other) {
      return other.board.position().repeats(reading.board.position());
    });
    if (twin == list.end()) return list.push_back(reading);
    if (reading.strain < twin->strain)
      *twin = reading;
    else
      note_tie(*twin, reading);
  }

  void note_tie(Reading& kept, const Reading& rival) const {
    // One doubt is enough to refuse the line, and looking for an earlier one may take long.
    if (kept.strain != rival.strain || kept.doubt != kNone) return;
    std::size_t at = kept.step;
    for (std::size_t other = rival.step; steps_[at].before != steps_[other].before;
         other = steps_[other].before) {
      at = steps_[at].before;
    }
    kept.doubt = std::min(rival.doubt, steps_[at].ply);
  }

  std::vector<Reading> readings_;
  std::vector<Step> steps_;
  std::size_t plies_ = 0;
};

std::string list_of(const DescriptiveBoard& board, const Descriptive& text) {
  std::vector<std::string> moves;
  for (const auto& reading : board.readings(text))
    moves.push_back(to_san(board.position(), reading.move));
  return fmt::to_string(fmt::join(moves, " or "));
}

std::optional<Finding> warning_for(const DescriptiveBoard& board, const Descriptive& text,
                                   Move move) {
  const DescriptiveBoard::Readings readings = board.readings(text);
  const auto read_as = [&] { return "; it is read as " + to_san(board.position(), move); };
  if (readings.size > 1 && (!readings.has_clear_first() || readings[0].move != move)) {
    return Finding{Code::GuessedMove,
                   " may be " + list_of(board, text) + read_as() + ", which fits the rest best"};
  }
  const CheckMark mark = check_mark_of(play(board.position(), move));
  if (text.mark == mark || (text.mark == CheckMark::Check && mark == CheckMark::Mate))
    return std::nullopt;
  return Finding{Code::WrongCheckMark, " has a wrong or missing check mark" + read_as()};
}

Finding why_no_reading(const std::optional<Descriptive>& text) {
  if (!text)
    return {Code::UnreadableMove, " is unreadable: it is not a move in descriptive notation"};
  if (text->kind == Descriptive::Kind::Castling)
    return {Code::IllegalMove, " is illegal: the king cannot castle there"};
  if (text->kind == Descriptive::Kind::Null)
    return {Code::IllegalMove, " is illegal: a side in check cannot pass"};
  const std::string deed = text->kind == Descriptive::Kind::Normal
                               ? "go there"
                               : fmt::format("take such a {}", piece_name(text->target.type));
  return {Code::IllegalMove,
          fmt::format(" is illegal: no such {} can {}", piece_name(text->mover.type), deed)};
}

/// Nothing unless the whole token is one move.
std::optional<Descriptive> text_of(const pgn::Token& token) {
  std::optional<Descriptive> text = recall_descriptive(token.text);
  if (text && text->length < token.text.size()) text.reset();
  return text;
}

/// Where each move has just one reading without strain, no other line can be as good, and there is
/// nothing to warn of. A property test holds this to the search.
std::optional<std::vector<Move>> read_clear_line(const Position& start,
                                                 std::span<pgn::Token* const> moves) {
  std::vector<Move> line;
  line.reserve(moves.size());
  DescriptiveBoard board(start);
  for (const pgn::Token* const token : moves) {
    const std::optional<Descriptive> text = text_of(*token);
    if (!text || text->kind == Descriptive::Kind::Null) return std::nullopt;
    const DescriptiveBoard::Readings readings = board.readings(*text);
    if (!readings.has_clear_first()) return std::nullopt;
    board = board.after(line.emplace_back(readings[0].move));
    if (text->mark == CheckMark::Mate && has_legal_move(board.position())) return std::nullopt;
  }
  return line;
}

}  // namespace

std::optional<Lexeme> scan_descriptive(std::string_view text) {
  // "1 P-K4, P-K4; 2 P-KB4" is how books print a line in prose.
  const auto number_follows = [&] {
    const std::size_t next = pgn::skip_blanks(text.substr(0, 4), 1);
    return next < text.size() && is_digit(text[next]);
  };
  if (text.starts_with(',') || (text.starts_with(';') && number_follows())) {
    return Lexeme{Lexeme::Kind::Filler, text.substr(0, 1)};
  }
  if (const std::size_t length = descriptive_length(text); length > 0)
    return Lexeme{Lexeme::Kind::Word, text.substr(0, length)};
  if (text.empty() || is_digit(text[0])) return std::nullopt;
  for (const std::string_view remark :
       {"Resigns", "resigns", "White resigns", "Black resigns", "Drawn", "Draw"}) {
    if (text.starts_with(remark))
      return Lexeme{Lexeme::Kind::Remark, text.substr(0, remark.size())};
  }
  return std::nullopt;
}

LineReading read_descriptive_line(const Position& start, std::span<pgn::Token* const> moves) {
  if (std::optional<std::vector<Move>> line = read_clear_line(start, moves))
    return {std::move(*line), {}, {}};
  return search_descriptive_line(start, moves);
}

LineReading search_descriptive_line(const Position& start, std::span<pgn::Token* const> moves) {
  LineReading line;
  LineSearch search(start);
  std::vector<Descriptive> texts;
  for (const pgn::Token* const token : moves) {
    const std::optional<Descriptive> text = text_of(*token);
    if (!text || !search.extend(*text)) {
      line.failure = why_no_reading(text);
      break;
    }
    texts.push_back(*text);
  }
  const auto [best, doubt] = search.best();
  DescriptiveBoard board(start);
  for (std::size_t ply = 0; ply < best.size(); ++ply) {
    if (ply == doubt && !line.failure) {
      line.failure = {Code::AmbiguousMove, " is ambiguous: it may be " +
                                               list_of(board, texts[ply]) +
                                               ", and the rest does not tell"};
      break;
    }
    if (std::optional<Finding> warning = warning_for(board, texts[ply], best[ply])) {
      warning->message.insert(0, label(board.position(), moves[ply]->text));
      line.warnings.emplace_back(ply, std::move(*warning));
    }
    line.moves.push_back(best[ply]);
    board = board.after(best[ply]);
  }
  return line;
}

}  // namespace warpmate
