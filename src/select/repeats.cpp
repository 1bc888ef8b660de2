#include "select/repeats.hpp"

#include <algorithm>
#include <bit>

#include "game/facts/commands.hpp"
#include "game/facts/tags.hpp"
#include "game/text_hash.hpp"

namespace warpmate {
namespace {

constexpr std::size_t kLongestShortGame = 40;  // plies
constexpr std::size_t kShortestNearRepeat = 40;
constexpr std::size_t kLoosePlies = GamePrints::kLoosePlies;

void mix(Fingerprint& print, std::uint64_t word) {
  print.low = scramble(print.low + word + 1);
  print.high = scramble(std::rotl(print.high, 23) ^ print.low);
}

void mix(Fingerprint& print, std::string_view text) {
  for (const char c : text) mix(print, static_cast<unsigned char>(c));
  mix(print, ~text.size());
}

/// The same for every way to write one day. A date that names no day counts by its digits.
void mix_date(Fingerprint& print, const pgn::Game& game) {
  const std::optional<Date> date = date_of(game);
  if (date && date->first == date->last) return mix(print, date->first);
  std::string text(known_value(game, "Date"));
  std::erase_if(text, [](char c) { return c == '?' || c == '.' || c == '-' || c == '/'; });
  mix(print, text);
}

/// Entries without moves differ only in their tags and comments. The order of the tags does not
/// count, and nor do those that we add or rewrite, or that are compared in another way.
void mix_tags_and_comments(Fingerprint& print, const pgn::Game& game) {
  constexpr auto kLeftOut =
      std::to_array<std::string_view>({"White", "Black", "Date", "Result", "FEN", "SetUp",
                                       "Variant", "Termination", "Annotator", "Warpmate"});
  std::uint64_t sum = 0;
  for (const pgn::Tag& tag : game.tags) {
    const std::string_view value = known_value(game, tag.name);
    const auto is_it = [&](std::string_view name) { return pgn::same_name(name, tag.name); };
    if (!value.empty() && std::ranges::none_of(kLeftOut, is_it))
      sum += hash_text(pgn::without_escapes(value), hash_text(pgn::folded(tag.name)));
  }
  mix(print, sum);
  for (const pgn::Token& token : game.tokens) {
    if (const std::string words = words_of(token.text); !words.empty()) mix(print, words);
  }
}

Fingerprint fingerprint_of(const CheckedGame& game, Sameness sameness) {
  Fingerprint print;
  mix(print, game.start.key());
  for (const Move move : game.moves) mix(print, move.bits());
  mix(print, ~game.moves.size());
  if (sameness == Sameness::Moves || game.moves.size() > kLongestShortGame) return print;
  mix(print, name_of(game.written.result()));
  mix_date(print, game.written);
  for (const std::string_view tag : {"Round", "UTCTime", "EndTime"})
    mix(print, known_value(game.written, tag));
  if (game.moves.empty()) mix_tags_and_comments(print, game.written);
  return print;
}

GamePrints::Near near_prints_of(const CheckedGame& game) {
  GamePrints::Near near{};
  Fingerprint print;
  mix(print, game.start.key());
  const std::size_t first = game.moves.size() - near.last_moves.size();
  for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
    if (ply >= first) {
      near.stems[ply - first] = print;
      near.last_moves[ply - first] = game.moves[ply];
    }
    mix(print, game.moves[ply].bits());
  }
  near.stems.back() = print;
  return near;
}

Circumstances circumstances_of(const pgn::Game& game, std::uint32_t variations) {
  const std::optional<Date> date = date_of(game);
  const std::string_view time = known_value(game, "UTCTime");
  return {.date = date ? date->first : 0,
          .variations = variations,
          .time = static_cast<std::uint16_t>(time.empty() ? 0 : hash_text(time) % UINT16_MAX + 1),
          .result = game.result(),
          .is_study = game.result() == pgn::Result::Unknown || known_value(game, "White").empty() ||
                      known_value(game, "Black").empty()};
}

template <typename Value>
bool are_known_to_differ(Value one, Value other) {
  return one != Value{} && other != Value{} && one != other;
}

/// Sources often disagree on a date, so it tells games apart only where their moves differ too.
bool are_two_games(const Circumstances& one, const Circumstances& other, bool have_same_moves) {
  if (are_known_to_differ(one.result, other.result) || are_known_to_differ(one.time, other.time) ||
      are_known_to_differ(one.variations, other.variations) ||
      (one.variations != other.variations && (one.is_study || other.is_study)))
    return true;
  return !have_same_moves && (are_known_to_differ(one.date / 10'000, other.date / 10'000) ||
                              are_known_to_differ(one.date / 100 % 100, other.date / 100 % 100) ||
                              are_known_to_differ(one.date % 100, other.date % 100));
}

/// Thousands of players may play one short game. Only the first of them stands under its print, and
/// each of the others under the print and a word of White's name, so that none is sought among all.
std::vector<Fingerprint> prints_by_white(Fingerprint print, const GamePrints& prints) {
  const PlayerName white(prints.players.front());
  std::vector<Fingerprint> all;
  for (const std::string_view word : white.words()) {
    if (!is_initial(word)) mix(all.emplace_back(print), word);
  }
  if (all.empty()) mix(all.emplace_back(print), white.key());
  return all;
}

/// The number of the earliest copy with that print for which `is_same` holds.
template <typename Copy, typename IsSame>
std::optional<std::uint64_t> find_copy(CompactTable<Copy>& table, Fingerprint print,
                                       const GamePrints& prints, IsSame is_same) {
  const Copy* const first =
      table.find(print.low, [&](const Copy& copy) { return copy.print == print; });
  if (first == nullptr) return std::nullopt;
  if (is_same(*first)) return first->number;
  std::optional<std::uint64_t> earliest;
  for (const Fingerprint& named : prints_by_white(print, prints)) {
    const auto fits = [&](const Copy& copy) { return copy.print == named && is_same(copy); };
    if (const Copy* const copy = table.find(named.low, fits))
      earliest = std::min(earliest.value_or(copy->number), copy->number);
  }
  return earliest;
}

template <typename Copy>
void add_copy(CompactTable<Copy>& table, Copy copy, const GamePrints& prints) {
  if (!table.find(copy.hash(), [&](const Copy& other) { return other.print == copy.print; })) {
    table.add(copy);
    return;
  }
  for (const Fingerprint& named : prints_by_white(copy.print, prints)) {
    copy.print = named;
    table.add(copy);
  }
}

}  // namespace

GamePrints prints_of(const CheckedGame& game, RepeatRule rule, std::uint32_t variations) {
  GamePrints prints;
  if (rule.takes_near && game.moves.size() >= kShortestNearRepeat)
    prints.near = std::make_unique<GamePrints::Near>(near_prints_of(game));
  // An exact repeat by the same players is a near one too.
  if (!prints.near || rule.sameness == Sameness::Moves)
    prints.exact = fingerprint_of(game, rule.sameness);
  if (!prints.near && rule.sameness == Sameness::Moves) return prints;
  prints.players = {game.written.tag_value("White").value_or(""),
                    game.written.tag_value("Black").value_or("")};
  prints.circumstances = circumstances_of(game.written, rule.compares_variations ? variations : 0);
  return prints;
}

std::uint32_t FirstCopies::index_of_name(const std::string& written) {
  const Name name{written, static_cast<std::uint32_t>(names_.size())};
  const Name* const known =
      names_.find(name.hash(), [&](const Name& other) { return other.written == written; });
  return (known != nullptr ? *known : names_.add(name)).index;
}

bool FirstCopies::has_players(const Exact& copy, const GamePrints& prints) const {
  return std::ranges::equal(
      copy.players, prints.players, [this](std::uint32_t index, const std::string& player) {
        const std::string& known = names_[index].written;
        return known == player || PlayerName(known).may_be(PlayerName(player));
      });
}

std::optional<std::uint64_t> FirstCopies::find_near(const GamePrints& prints) {
  std::optional<std::uint64_t> earliest;
  const Move* const moves = prints.near->last_moves.data();
  for (std::size_t i = 0; i < prints.near->stems.size(); ++i) {
    const auto is_same = [&](const Near& copy) {
      const Move* const theirs = copy.last_moves.data();
      const bool have_same_moves =
          i == kLoosePlies && std::equal(theirs, theirs + kLoosePlies, moves + i);
      // A shorter copy must also have this game's moves up to its last few.
      return std::equal(moves + i, moves + std::max(i, kLoosePlies), theirs) &&
             !are_two_games(copy.circumstances, prints.circumstances, have_same_moves) &&
             has_players(copy, prints);
    };
    if (const auto number = find_copy(near_, prints.near->stems[i], prints, is_same))
      earliest = std::min(earliest.value_or(*number), *number);
  }
  return earliest;
}

std::optional<std::uint64_t> FirstCopies::find_or_add(const GamePrints& prints,
                                                      std::uint64_t number) {
  const auto is_same = [&](const Exact& copy) {
    return sameness_ == Sameness::Moves ||
           (!are_two_games(copy.circumstances, prints.circumstances, true) &&
            has_players(copy, prints));
  };
  std::uint64_t earliest = number;
  if (prints.exact) earliest = find_copy(exact_, *prints.exact, prints, is_same).value_or(number);
  if (prints.near) earliest = std::min(earliest, find_near(prints).value_or(number));
  if (earliest < number) return earliest;

  Near copy{{prints.exact.value_or(Fingerprint{}),
             number,
             {index_of_name(prints.players[0]), index_of_name(prints.players[1])},
             prints.circumstances},
            {}};
  if (prints.exact) add_copy<Exact>(exact_, copy, prints);
  if (prints.near) {
    copy.print = prints.near->stems[kLoosePlies];
    std::copy_n(&prints.near->last_moves[kLoosePlies], kLoosePlies, copy.last_moves.begin());
    add_copy(near_, copy, prints);
  }
  return std::nullopt;
}

}  // namespace warpmate
