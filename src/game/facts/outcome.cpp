#include "game/facts/outcome.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "game/facts/commands.hpp"
#include "notation/names.hpp"

namespace warpmate {
namespace {

struct Phrase {
  std::string_view words;
  Outcome outcome;
};

/// In the Termination tag one word is enough.
constexpr auto kTagPhrases = std::to_array<Phrase>({{"time", Outcome::Time},
                                                    {"timeout", Outcome::Time},
                                                    {"outoftime", Outcome::Time},
                                                    {"resignation", Outcome::Resignation},
                                                    {"resign", Outcome::Resignation},
                                                    {"resigns", Outcome::Resignation},
                                                    {"resigned", Outcome::Resignation},
                                                    {"agreement", Outcome::Agreement},
                                                    {"agreed", Outcome::Agreement},
                                                    {"repetition", Outcome::Repetition},
                                                    {"threefold", Outcome::Repetition},
                                                    {"50 move", Outcome::FiftyMoves},
                                                    {"50 moves", Outcome::FiftyMoves},
                                                    {"50move", Outcome::FiftyMoves},
                                                    {"fifty", Outcome::FiftyMoves},
                                                    {"insufficient", Outcome::InsufficientMaterial},
                                                    {"checkmate", Outcome::Checkmate},
                                                    {"stalemate", Outcome::Stalemate},
                                                    {"unterminated", Outcome::Unfinished},
                                                    {"abandoned", Outcome::Other},
                                                    {"adjudication", Outcome::Other},
                                                    {"adjudicated", Outcome::Other},
                                                    {"infraction", Outcome::Other},
                                                    {"forfeit", Outcome::Other},
                                                    {"death", Outcome::Other},
                                                    {"emergency", Outcome::Other}});

/// A comment may be anyone's prose, so only what programs and arbiters write counts.
constexpr auto kCommentPhrases =
    std::to_array<Phrase>({{"forfeits on time", Outcome::Time},
                           {"forfeited on time", Outcome::Time},
                           {"wins on time", Outcome::Time},
                           {"won on time", Outcome::Time},
                           {"loses on time", Outcome::Time},
                           {"lost on time", Outcome::Time},
                           {"time forfeit", Outcome::Time},
                           {"ran out of time", Outcome::Time},
                           {"flag fell", Outcome::Time},
                           {"resigns", Outcome::Resignation},
                           {"resigned", Outcome::Resignation},
                           {"by resignation", Outcome::Resignation},
                           {"draw agreed", Outcome::Agreement},
                           {"by agreement", Outcome::Agreement},
                           {"by mutual agreement", Outcome::Agreement},
                           {"by repetition", Outcome::Repetition},
                           {"fold repetition", Outcome::Repetition},
                           {"threefold repetition", Outcome::Repetition},
                           {"fifty moves rule", Outcome::FiftyMoves},
                           {"fifty move rule", Outcome::FiftyMoves},
                           {"50 move rule", Outcome::FiftyMoves},
                           {"by adjudication", Outcome::Other},
                           {"adjudicated", Outcome::Other},
                           {"makes an illegal move", Outcome::Other},
                           {"connection stalls", Outcome::Other},
                           {"disconnects", Outcome::Other},
                           {"by disconnection", Outcome::Other},
                           {"left the game", Outcome::Other},
                           {"game abandoned", Outcome::Other},
                           {"by forfeit", Outcome::Other},
                           {"by default", Outcome::Other},
                           {"white forfeits", Outcome::Other},
                           {"black forfeits", Outcome::Other}});

/// In lower case, with one space before and after each word.
std::string spaced_words(std::string_view text) {
  std::string words = " ";
  for (const char written : text) {
    const char c = lower_case(written);
    const bool is_in_word = is_digit(c) || (c >= 'a' && c <= 'z') || (c & 0x80) != 0;
    if (is_in_word || words.back() != ' ') words += is_in_word ? c : ' ';
  }
  return words.back() == ' ' ? words : words + ' ';
}

bool has_phrase(std::string_view words, std::string_view phrase) {
  for (std::size_t at = words.find(phrase); at != std::string_view::npos;
       at = words.find(phrase, at + 1)) {
    if (words[at - 1] == ' ' && words[at + phrase.size()] == ' ') return true;
  }
  return false;
}

/// Nothing where the tag names no cause.
std::optional<Outcome> outcome_by_tag(const pgn::Game& game, Outcome if_not_understood) {
  const pgn::Tag* const tag = game.find_tag("Termination");
  if (tag == nullptr || tag->value == "Normal") return std::nullopt;
  std::string words = spaced_words(tag->value);
  if (words == " " || words == " normal " || words == " unknown ") return std::nullopt;
  // Chess.com begins the tag with the winner's name.
  if (const std::size_t won = words.rfind(" won "); won != std::string_view::npos)
    words.erase(0, won);
  for (const std::string_view side : {"White", "Black"}) {
    const std::string name = spaced_words(game.tag_value(side).value_or(""));
    if (words.starts_with(name) && words != name) words.erase(0, name.size() - 1);
  }
  for (const auto& [phrase, outcome] : kTagPhrases) {
    if (has_phrase(words, phrase)) return outcome;
  }
  return if_not_understood;
}

bool fits_result(Outcome outcome, pgn::Result result) {
  if (result == pgn::Result::Unknown) return false;
  if (outcome == Outcome::Time || outcome == Outcome::Other) return true;
  return (outcome == Outcome::Resignation) == (result != pgn::Result::Draw);
}

/// By the comments after the last move.
std::optional<Outcome> outcome_by_comments(const pgn::Game& game) {
  using Kind = pgn::Token::Kind;
  int depth = 0;
  for (auto token = game.tokens.rbegin(); token != game.tokens.rend(); ++token) {
    depth +=
        static_cast<int>(token->kind == Kind::Close) - static_cast<int>(token->kind == Kind::Open);
    if (depth == 0 && token->kind == Kind::Move) break;
    if (depth > 0 || token->kind != Kind::Comment) continue;
    const std::string words = spaced_words(words_of(token->text));
    if (words == " ") continue;
    for (const auto& [phrase, outcome] : kCommentPhrases) {
      if (has_phrase(words, phrase) && fits_result(outcome, game.result())) return outcome;
    }
  }
  return std::nullopt;
}

/// A draw by a rule, or else the likeliest cause of that result.
Outcome usual_outcome(const CheckedGame& game) {
  if (game.written.is_forfeit()) return Outcome::Other;
  const pgn::Result result = game.written.result();
  if (result == pgn::Result::WhiteWins || result == pgn::Result::BlackWins) {
    // Whoever loses before both have moved did not come.
    return game.moves.size() < 2 && game.start == Position::start() ? Outcome::Other
                                                                    : Outcome::Resignation;
  }
  if (game.ending == Ending::None)
    return result == pgn::Result::Draw ? Outcome::Agreement : Outcome::Unfinished;
  const bool repeats =
      game.ending == Ending::ThreefoldRepetition || game.ending == Ending::FivefoldRepetition;
  return repeats ? Outcome::Repetition : Outcome::FiftyMoves;
}

}  // namespace

Outcome outcome_of(const CheckedGame& game) {
  if (game.ending == Ending::Checkmate) return Outcome::Checkmate;
  if (game.ending == Ending::Stalemate) return Outcome::Stalemate;
  if (game.ending == Ending::InsufficientMaterial) return Outcome::InsufficientMaterial;
  const Outcome usual = usual_outcome(game);
  // A tag that we do not understand rules out a guess, but not what the board shows.
  const bool is_guess = usual == Outcome::Resignation || usual == Outcome::Agreement;
  if (const auto stated = outcome_by_tag(game.written, is_guess ? Outcome::Other : usual))
    return *stated;
  return outcome_by_comments(game.written).value_or(usual);
}

}  // namespace warpmate
