#include "game/facts/match_comments.hpp"

#include <charconv>

#include "game/facts/commands.hpp"
#include "notation/names.hpp"
#include "pgn/text.hpp"

namespace warpmate {
namespace {

constexpr std::string_view kFieldEnds = ", \t\r\n";

/// Each step passes any blanks first.
class Figures {
 public:
  explicit Figures(std::string_view text) : rest_(text) {}

  bool take(std::string_view sign) {
    rest_ = pgn::trim(rest_);
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(sign.size());
    return true;
  }

  std::optional<double> take_number() {
    rest_ = pgn::trim(rest_);
    if (rest_.empty() || !is_digit(rest_.front())) return std::nullopt;
    double number = 0;
    const auto [end, failure] =
        std::from_chars(rest_.begin(), rest_.end(), number, std::chars_format::fixed);
    rest_ = {end, rest_.end()};
    return number;
  }

  [[nodiscard]] bool ends_word() const {
    return rest_.empty() || kFieldEnds.find(rest_.front()) != std::string_view::npos;
  }
  /// A comma leads on to other remarks, such as "White mates".
  bool is_at_end() { return take(",") || rest_.empty(); }

 private:
  std::string_view rest_;
};

/// The depth, and perhaps a time.
bool take_cute_chess_figures(Figures& figures, ScoreComment& found) {
  if (!figures.take_number()) return false;
  std::optional<double> time;
  while (const std::optional<double> number = figures.take_number()) time = number;
  const double per_second = figures.take("ms") ? 1000 : figures.take("s") ? 1 : 0;
  if (per_second == 0) return figures.is_at_end();
  if (time) found.seconds = *time / per_second;
  return figures.ends_word();
}

/// The depth, the selective depth, the milliseconds and the nodes.
bool take_open_bench_figures(Figures& figures, ScoreComment& found) {
  if (!figures.take_number() || !figures.take("/") || !figures.take_number()) return false;
  const std::optional<double> milliseconds = figures.take_number();
  if (!milliseconds || !figures.take_number()) return false;
  found.seconds = *milliseconds / 1000;
  return figures.is_at_end();
}

}  // namespace

bool may_have_match_comments(const pgn::Game& game) {
  // The result may be 1/2-1/2.
  const bool has_result = !game.termination.empty() && !game.movetext.empty();
  const std::string_view text =
      has_result ? pgn::up_to(game.movetext, game.termination) : game.movetext;
  // In a promotion, the sign follows a digit.
  for (std::size_t at = text.find('=', 1); at != std::string_view::npos;
       at = text.find('=', at + 1)) {
    if (!is_digit(text[at - 1])) return true;
  }
  return text.find('/') != std::string_view::npos || text.find("ook") != std::string_view::npos;
}

std::optional<std::string_view> find_field(std::string_view comment, std::string_view name) {
  for (std::size_t at = comment.find(name); at != std::string_view::npos;
       at = comment.find(name, at + 1)) {
    if (at > 0 && kFieldEnds.find(comment[at - 1]) == std::string_view::npos) continue;
    const std::string_view rest = comment.substr(at + name.size());
    return rest.substr(0, rest.find_first_of(kFieldEnds));
  }
  return std::nullopt;
}

std::optional<ScoreComment> read_score_comment(std::string_view comment) {
  if (comment.find('/') == std::string_view::npos) return std::nullopt;
  const std::string words = words_of(comment);
  ScoreComment found{words.substr(0, words.find_first_of("/ \r\n")), std::nullopt};
  Figures figures(std::string_view(words).substr(found.score.size()));
  const bool is_whole = figures.take("/") ? take_cute_chess_figures(figures, found)
                                          : take_open_bench_figures(figures, found);
  return is_whole ? std::optional(found) : std::nullopt;
}

bool is_book_comment(std::string_view comment) {
  if (comment.find("ook") == std::string_view::npos) return false;
  const std::string words = words_of(comment);
  Figures figures(words);
  if (!figures.take("book") && !figures.take("Book")) return false;
  if (figures.take_number()) figures.take("s");
  return figures.is_at_end();
}

}  // namespace warpmate
