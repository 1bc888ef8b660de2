#include "game/evals.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#include "game/commands.hpp"
#include "pgn/text.hpp"
#include "warpmate/notation/names.hpp"

namespace warpmate {
namespace {

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// 1, -1, or 0 for none.
int take_sign(std::string_view& text) {
  if (take(text, "+")) return 1;
  return take(text, "-") || take(text, "\u2212") ? -1 : 0;
}

/// A score as it is written: "+0.30", "-410", "#-3", "-#3" or "M5".
struct WrittenScore {
  double number = 0;
  bool is_mate = false;
  bool is_whole = false;
  int written_sign = 0;

  [[nodiscard]] Eval as_pawns() const {
    return {Eval::Unit::Centipawns, static_cast<int>(std::lround(100 * number))};
  }
};

std::optional<WrittenScore> take_score(std::string_view& text) {
  constexpr double kLargest = 1e6;
  WrittenScore score{.written_sign = take_sign(text)};
  score.is_mate = take(text, "#") || take(text, "M");
  if (score.written_sign == 0) score.written_sign = take_sign(text);
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), score.number);
  if (failure != std::errc{} || text.front() == '-' || !(score.number < kLargest))
    return std::nullopt;
  score.is_whole = std::all_of(text.begin(), end, is_digit);
  text = {end, text.end()};
  if (score.is_mate && score.number != std::trunc(score.number)) return std::nullopt;
  if (score.written_sign < 0) score.number = -score.number;
  return score;
}

std::optional<Eval> mate_eval(int moves) {
  return moves == 0 ? std::nullopt : std::optional(Eval{Eval::Unit::MovesToMate, moves});
}

/// ChessBase counts a mate's plies down from one of two large numbers, and the larger also stands
/// for no eval.
std::optional<Eval> from_chessbase(int centipawns) {
  constexpr int kLongestMate = 700;
  for (const int mate : {30'000, 32'767}) {
    const int plies = mate - std::abs(centipawns);
    if (plies >= 0 && plies < kLongestMate)
      return mate_eval((centipawns < 0 ? -1 : 1) * ((plies + 1) / 2));
  }
  return Eval{Eval::Unit::Centipawns, centipawns};
}

/// Match runners count a mate in plies, with the move that the comment follows.
std::optional<Eval> from_match(const WrittenScore& score) {
  return score.is_mate ? mate_eval(static_cast<int>(score.number) / 2) : score.as_pawns();
}

/// TCEC's "d=27, ..., wv=0.02, ...", from White's side.
std::optional<Eval> find_white_view(std::string_view comment) {
  constexpr std::string_view kField = "wv=";
  const std::size_t at = comment.find(kField);
  if (at == std::string_view::npos || (at > 0 && comment[at - 1] > ' ' && comment[at - 1] != ','))
    return std::nullopt;
  comment.remove_prefix(at + kField.size());
  const std::optional<WrittenScore> score = take_score(comment);
  const bool is_whole_field = comment.empty() || comment.front() == ',' || comment.front() <= ' ';
  return score && is_whole_field ? from_match(*score) : std::nullopt;
}

/// "+0.30/18 0.9s", as Cute Chess and Fastchess begin a comment.
struct MoversScore {
  WrittenScore score;
  /// ChessBase writes "0.30/18 5" from White's side, but never a plus or a unit of time.
  bool is_certain;
};

std::optional<MoversScore> find_movers_score(std::string_view comment) {
  if (comment.find('/') == std::string_view::npos) return std::nullopt;
  const std::string words = words_of(comment);
  std::string_view text = words;
  const std::optional<WrittenScore> score = take_score(text);
  if (!score || (score->is_whole && !score->is_mate) || !take(text, "/") || text.empty() ||
      !is_digit(text.front()))
    return std::nullopt;
  text.remove_prefix(std::min(text.find_first_not_of("0123456789. \r\n"), text.size()));
  const bool has_time = (take(text, "s") || take(text, "ms")) &&
                        (text.empty() || text.front() == ',' || text.front() <= ' ');
  if (!has_time && !text.empty() && text.front() != ',') return std::nullopt;
  return MoversScore{*score, has_time || score->written_sign > 0};
}

/// "[%evp FIRST,LAST,...]" lists centipawns from the ply FIRST on. A line may end anywhere in it.
void read_profile(std::string_view value, Evals& evals) {
  std::string list(value);
  std::erase_if(list, [](unsigned char c) { return c <= ' '; });
  std::vector<int> numbers;
  for (std::string_view text = list; !text.empty();) {
    const std::optional<WrittenScore> score = take_score(text);
    if (!score || !score->is_whole || score->is_mate || !(text.empty() || take(text, ","))) return;
    numbers.push_back(static_cast<int>(score->number));
  }
  if (numbers.size() < 3 || numbers[0] < 0 || numbers[1] - numbers[0] + 3 != std::ssize(numbers))
    return;
  for (std::size_t ply = numbers[0], i = 2; i < numbers.size() && ply < evals.size(); ++ply, ++i) {
    if (!evals[ply]) evals[ply] = from_chessbase(numbers[i]);
  }
}

template <typename Visit>
void for_each_comment(const pgn::Game& game, Visit visit) {
  walk_main_line(game, [&](std::size_t plies, std::size_t at) {
    if (game.tokens[at].kind == pgn::Token::Kind::Comment) visit(plies, game.tokens[at].text);
  });
}

/// Fills in positions that have no eval yet.
void read_other_forms(const CheckedGame& game, Evals& evals) {
  std::vector<std::pair<std::size_t, WrittenScore>> movers_scores;
  std::vector<std::string_view> profiles;
  bool are_movers = false;
  for_each_comment(game.written, [&](std::size_t plies, std::string_view comment) {
    if (const auto profile = find_command(comment, "evp")) profiles.push_back(profile->value);
    if (plies == 0) return;
    if (!evals[plies]) evals[plies] = find_white_view(comment);
    if (const std::optional<MoversScore> found = find_movers_score(comment)) {
      movers_scores.emplace_back(plies, found->score);
      are_movers = are_movers || found->is_certain;
    }
  });
  for (auto [plies, score] : movers_scores) {
    const bool black_moved = (plies + index_of(game.start.side_to_move())) % 2 == 0;
    if (black_moved) score.number = -score.number;
    if (are_movers && !evals[plies]) evals[plies] = from_match(score);
  }
  for (const std::string_view profile : profiles) read_profile(profile, evals);
}

}  // namespace

std::optional<Eval> read_eval(std::string_view value) {
  const std::optional<WrittenScore> score = take_score(value);
  value = pgn::trim(value);
  const bool has_depth = take(value, ",") || take(value, "/");
  if (!score || (!has_depth && !value.empty())) return std::nullopt;
  if (score->is_mate) return mate_eval(static_cast<int>(score->number));
  if (!has_depth || !score->is_whole) return score->as_pawns();
  // In "0,35,20" the first comma would be a decimal one.
  value = pgn::trim(value);
  if (value.empty() || !std::ranges::all_of(value, is_digit)) return std::nullopt;
  return from_chessbase(static_cast<int>(score->number));
}

std::optional<Eval> find_eval(std::string_view comment) {
  std::optional<Eval> last;
  while (const std::optional<CommentCommand> command = find_command(comment, "eval")) {
    if (const std::optional<Eval> eval = read_eval(command->value)) last = eval;
    comment = command->rest_of(comment);
  }
  return last;
}

Evals read_evals(const CheckedGame& game) {
  Evals evals(game.moves.size() + 1);
  for_each_comment(game.written, [&](std::size_t plies, std::string_view comment) {
    if (const std::optional<Eval> eval = find_eval(comment)) evals[plies] = eval;
  });
  // The standard start and a mate need none.
  const auto needed = std::span(evals).first(evals.size() - (game.ending == Ending::Checkmate));
  const bool needs_start = game.written.find_tag("FEN") != nullptr;
  if (std::count(needed.begin(), needed.end(), std::nullopt) >
      (needs_start || evals.front() ? 0 : 1))
    read_other_forms(game, evals);
  return evals;
}

}  // namespace warpmate
