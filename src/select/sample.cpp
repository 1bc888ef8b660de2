#include "select/sample.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "game/facts/tags.hpp"
#include "game/text_hash.hpp"
#include "notation/names.hpp"
#include "pgn/text.hpp"
#include "select/criteria.hpp"

namespace warpmate {
namespace {

/// An id is no word, but letters and digits.
bool ends_in_id(std::string_view text) {
  constexpr std::size_t kShortestId = 8;
  if (!text.starts_with("http") || std::ranges::count(text, '/') < 3) return false;
  const std::string_view last = text.substr(text.rfind('/') + 1);
  const auto is_in_id = [](char c) { return is_digit(c) || lower_case(c) != upper_case(c); };
  return last.size() >= kShortestId && std::ranges::all_of(last, is_in_id) &&
         !std::ranges::all_of(last, [](char c) { return c >= 'a'; });
}

/// A tournament's or an engine test's address may end in an id as well, and all its games have it.
bool is_address_of_game(const pgn::Game& game, std::string_view tag, std::string_view address) {
  if (!ends_in_id(address)) return false;
  const auto has = [&](std::string_view part) { return address.find(part) != std::string::npos; };
  const auto path_parts = std::ranges::count(address, '/') - 2;
  if (has("lichess.org/")) {
    return path_parts == 1 || has("/game/") || (has("/study/") && path_parts == 3) ||
           (has("/broadcast/") && path_parts == 5);
  }
  // The programs that run matches number their rounds.
  return tag == "GameURL" || has("/game/") ||
         (path_parts == 1 && known_value(game, "Round").empty());
}

/// Only tags that no command of ours adds or changes.
std::uint64_t hash_of_tags(const pgn::Game& game) {
  std::uint64_t hash = 0;
  for (const std::string_view name : {"Event", "Site", "Date", "Round", "White", "Black"})
    hash = hash_text(known_value(game, name), hash);
  return hash;
}

std::optional<std::uint64_t> hash_of_own_tag(const pgn::Game& game) {
  for (const std::string_view name : {"Site", "Link", "GameURL"}) {
    if (const std::string_view value = known_value(game, name);
        is_address_of_game(game, name, value))
      return hash_text(value, hash_text(known_value(game, "White")));
  }
  for (const std::string_view name : {"GameId", "UTCTime", "GameStartTime", "EndTime"}) {
    if (const std::string_view value = known_value(game, name); !value.empty())
      return hash_text(value, hash_of_tags(game));
  }
  return std::nullopt;
}

}  // namespace

double read_fraction(std::string_view text) {
  double fraction = 0;
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), fraction);
  const std::string_view unit(end, text.end());
  if (unit == "%") fraction /= 100;
  if (failure != std::errc{} || !(unit.empty() || unit == "%") || !(fraction > 0 && fraction <= 1))
    refuse_value("--sample", text, "a fraction above 0 and up to 1, such as 0.01 or 1%");
  return fraction;
}

bool Sample::holds(std::uint64_t hash) const {
  constexpr double kUnit = 0x1p-53;
  return static_cast<double>(scramble(hash ^ scramble(seed_ + 1)) >> 11) * kUnit < fraction_;
}

std::optional<bool> Sample::holds_by_tags(const pgn::Game& game) const {
  const std::optional<std::uint64_t> hash = hash_of_own_tag(game);
  return hash ? std::optional(holds(*hash)) : std::nullopt;
}

bool Sample::holds_by_moves(const CheckedGame& game) const {
  if (game.status != GameStatus::Ok) {
    std::string text = game.record.text;
    std::erase_if(text, [](unsigned char c) { return c <= ' '; });
    return holds(hash_text(text));
  }
  // Not by the position's key, which belongs to the search and may change with it.
  std::uint64_t hash = hash_of_tags(game.written);
  static const Position standard_start = Position::start();
  if (game.start != standard_start) hash = hash_text(to_fen(game.start), hash);
  for (const Move move : game.moves) hash = scramble(hash + move.bits() + 1);
  return holds(hash);
}

}  // namespace warpmate
