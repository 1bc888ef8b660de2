#include "game/facts/evals.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#include "game/facts/commands.hpp"
#include "game/facts/match_comments.hpp"
#include "game/facts/plain_commands.hpp"
#include "notation/names.hpp"
#include "pgn/text.hpp"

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

std::optional<WrittenScore> whole_score(std::string_view text) {
  const std::optional<WrittenScore> score = take_score(text);
  return text.empty() ? score : std::nullopt;
}

/// "31,20" is ChessBase's centipawns and depth, or else pawns with a decimal comma.
struct CommaScore {
  WrittenScore whole;
  std::string_view digits;  // after the comma

  /// ChessBase writes no sign before 0, and no zero before a depth.
  [[nodiscard]] bool must_be_decimal() const {
    return (whole.written_sign != 0 && whole.number == 0) ||
           (digits.size() > 1 && digits.front() == '0');
  }
  [[nodiscard]] Eval as_decimal() const {
    WrittenScore score = whole;
    double unit = whole.written_sign < 0 ? -1 : 1;
    for (const char digit : digits) score.number += (digit - '0') * (unit /= 10);
    return score.as_pawns();
  }
};

std::optional<CommaScore> read_comma_score(std::string_view value) {
  const std::optional<WrittenScore> score = take_score(value);
  if (!score || !score->is_whole || score->is_mate || !take(value, ",") || value.empty() ||
      !std::ranges::all_of(value, is_digit))
    return std::nullopt;
  return CommaScore{*score, value};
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

/// What the players of an engine match said of their own moves. Empty if there is nothing.
Evals read_players_evals(const CheckedGame& game) {
  Evals evals;
  if (!may_have_match_comments(game.written)) return evals;
  const auto set = [&](std::size_t plies, const WrittenScore& score) {
    evals.resize(game.moves.size() + 1);
    if (!evals[plies]) evals[plies] = from_match(score);
  };
  std::vector<std::pair<std::size_t, WrittenScore>> movers_scores;
  bool are_movers = false;
  for_each_comment(game.written, [&](std::size_t plies, std::string_view comment) {
    if (plies == 0 || !may_be_match_comment(comment)) return;
    if (const auto white_view = find_field(comment, "wv=")) {
      if (const std::optional<WrittenScore> score = whole_score(*white_view)) set(plies, *score);
      return;
    }
    const std::optional<ScoreComment> found = read_score_comment(comment);
    const std::optional<WrittenScore> score = found ? whole_score(found->score) : std::nullopt;
    if (!score || (score->is_whole && !score->is_mate)) return;
    movers_scores.emplace_back(plies, *score);
    // ChessBase writes "0.30/18 5" from White's side, but never a plus or a unit of time.
    are_movers = are_movers || found->seconds || score->written_sign > 0;
  });
  for (auto [plies, score] : movers_scores) {
    const bool black_moved = (plies + index_of(game.start.side_to_move())) % 2 == 0;
    if (black_moved) score.number = -score.number;
    if (are_movers) set(plies, score);
  }
  return evals;
}

/// Fills in positions that have no eval yet.
void read_other_forms(const CheckedGame& game, Evals& evals) {
  const Evals players = read_players_evals(game);
  for (std::size_t ply = 0; ply < players.size(); ++ply) {
    if (!evals[ply]) evals[ply] = players[ply];
  }
  for_each_comment(game.written, [&](std::size_t /*plies*/, std::string_view comment) {
    if (const auto profile = find_command(comment, "evp")) read_profile(profile->value, evals);
  });
}

bool has_comma(const CheckedGame& game) {
  return game.written.movetext.find(',') != std::string_view::npos;
}

/// The [%eval] commands of a game. What a comma means is decided by all of them together.
class EvalCommands {
 public:
  explicit EvalCommands(const CheckedGame& game)
      : evals(game.moves.size() + 1), has_comma_(has_comma(game)) {
    for_each_comment(game.written, [this](std::size_t plies, std::string_view comment) {
      if (const PlainCommands plain(comment); plain.is_plain && commas_.empty()) {
        if (plain.centipawns) evals[plies] = Eval{Eval::Unit::Centipawns, *plain.centipawns};
        return;
      }
      while (const std::optional<CommentCommand> command = find_command(comment, "eval")) {
        add(plies, *command);
        comment = command->rest_of(comment);
      }
    });
    if (!commas_.empty()) settle_commas();
  }

  Evals evals;
  std::string_view ambiguous;  // a command that is left unread

 private:
  struct Comma {
    std::size_t plies;
    CommaScore score;
    std::string_view text;
  };

  void add(std::size_t plies, const CommentCommand& command) {
    const std::optional<Eval> eval = read_eval(command.value);
    if (!eval) {
      const bool has_two_commas = std::ranges::count(command.value, ',') == 2;
      if (has_two_commas && ambiguous.empty()) ambiguous = command.text;
      return;
    }
    evals[plies] = eval;
    if (!has_comma_) return;
    if (!commas_.empty() && commas_.back().plies == plies) commas_.pop_back();
    if (const std::optional<CommaScore> score = read_comma_score(command.value))
      commas_.push_back({plies, *score, command.text});
  }

  void settle_commas() {
    const auto count_from = [this](double least) {
      return std::ranges::count_if(
          commas_, [=](const Comma& comma) { return std::abs(comma.score.whole.number) >= least; });
    };
    const bool has_decimal =
        std::ranges::any_of(commas_, &CommaScore::must_be_decimal, &Comma::score);
    // As pawns, these would be rare.
    const bool has_large = count_from(100) > 0;
    if (!has_decimal && (has_large || 4 * count_from(10) >= std::ssize(commas_))) return;
    for (const auto& [plies, score, text] : commas_) {
      if (has_decimal && !has_large) evals[plies] = score.as_decimal();
      if (evals[plies] == score.as_decimal()) continue;
      evals[plies].reset();
      if (ambiguous.empty()) ambiguous = text;
    }
  }

  bool has_comma_;
  std::vector<Comma> commas_;
};

/// Empty where [%eval] commands say otherwise, as those of a search do. `--keep-evals` writes
/// commands that say the same.
Evals players_evals_in_use(const CheckedGame& game) {
  Evals players = read_players_evals(game);
  if (players.empty()) return players;
  const Evals commands = EvalCommands(game).evals;
  for (std::size_t ply = 0; ply < players.size(); ++ply) {
    if (players[ply] && commands[ply] && players[ply] != commands[ply]) return {};
  }
  return players;
}

}  // namespace

std::optional<Eval> read_eval(std::string_view value) {
  const std::string_view written = value;
  const std::optional<WrittenScore> score = take_score(value);
  value = pgn::trim(value);
  const bool has_depth = take(value, ",") || take(value, "/");
  if (!score || (!has_depth && !value.empty())) return std::nullopt;
  if (score->is_mate) return mate_eval(static_cast<int>(score->number));
  if (!has_depth || !score->is_whole) return score->as_pawns();
  // In "0,35,20" the first comma would be a decimal one.
  value = pgn::trim(value);
  if (value.empty() || !std::ranges::all_of(value, is_digit)) return std::nullopt;
  if (const auto comma = read_comma_score(written); comma && comma->must_be_decimal())
    return comma->as_decimal();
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
  Evals evals = EvalCommands(game).evals;
  // The standard start and a mate need none.
  const auto needed = std::span(evals).first(evals.size() - (game.ending == Ending::Checkmate));
  const bool needs_start = game.written.find_tag("FEN") != nullptr;
  if (std::count(needed.begin(), needed.end(), std::nullopt) >
      (needs_start || evals.front() ? 0 : 1))
    read_other_forms(game, evals);
  return evals;
}

std::string_view find_ambiguous_eval(const CheckedGame& game) {
  return has_comma(game) ? EvalCommands(game).ambiguous : "";
}

bool has_players_evals(const CheckedGame& game) { return !players_evals_in_use(game).empty(); }

std::vector<std::size_t> unjudged_moves(const CheckedGame& game, bool uses_its_evals) {
  std::vector<std::size_t> moves;
  if (!may_have_match_comments(game.written)) return moves;
  for_each_comment(game.written, [&](std::size_t plies, std::string_view comment) {
    if (plies > 0 && may_be_match_comment(comment) && is_book_comment(comment))
      moves.push_back(plies - 1);
  });
  const Evals players = uses_its_evals ? players_evals_in_use(game) : Evals();
  for (std::size_t ply = 0; ply + 1 < players.size(); ++ply) {
    if (players[ply] || players[ply + 1]) moves.push_back(ply);
  }
  std::ranges::sort(moves);
  return moves;
}

}  // namespace warpmate
