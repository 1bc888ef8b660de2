#include "game/repeats.hpp"

#include <algorithm>
#include <bit>

#include "game/player_names.hpp"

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

void mix_players(Fingerprint& print, const CheckedGame& game) {
  for (const std::string_view colour : {"White", "Black"})
    mix(print, surname_of(game.written.tag_value(colour).value_or("?")));
}

Fingerprint fingerprint_of(const CheckedGame& game, Sameness sameness) {
  Fingerprint print;
  mix(print, game.start.key());
  for (const Move move : game.moves) mix(print, move.bits());
  mix(print, ~game.moves.size());
  if (sameness == Sameness::Moves) return print;
  mix_players(print, game);
  if (game.moves.size() > kLongestShortGame) return print;
  mix(print, name_of(game.written.result()));
  for (const std::string_view tag : {"Date", "Round", "UTCTime", "EndTime"}) {
    mix(print, game.written.tag_value(tag).value_or(""));
  }
  // Entries without moves differ only in their tags and comments.
  if (game.moves.empty()) {
    for (const pgn::Tag& tag : game.written.tags) mix(print, tag.value);
    for (const pgn::Token& token : game.written.tokens) mix(print, pgn::trim(token.text));
  }
  return print;
}

GamePrints::Near near_prints_of(const CheckedGame& game) {
  GamePrints::Near near{};
  Fingerprint print;
  mix(print, game.start.key());
  mix_players(print, game);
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

}  // namespace

GamePrints prints_of(const CheckedGame& game, RepeatRule rule) {
  GamePrints prints;
  if (rule.takes_near && game.moves.size() >= kShortestNearRepeat)
    prints.near = std::make_unique<GamePrints::Near>(near_prints_of(game));
  // An exact repeat by the same players is a near one too.
  if (!prints.near || rule.sameness == Sameness::Moves)
    prints.exact = fingerprint_of(game, rule.sameness);
  return prints;
}

std::optional<std::uint64_t> FirstCopies::find_or_add(const GamePrints& prints,
                                                      std::uint64_t number) {
  std::uint64_t earliest = number;
  const auto find = [&](auto& table, const Fingerprint& print) {
    return table.find(print.low, [&](const Exact& copy) { return copy.print == print; });
  };
  if (const Exact* const copy = prints.exact ? find(exact_, *prints.exact) : nullptr)
    earliest = copy->number;
  for (std::size_t i = 0; prints.near && i < prints.near->stems.size(); ++i) {
    const Near* const copy = find(near_, prints.near->stems[i]);
    // A shorter copy must also have this game's moves up to its last few.
    const Move* const moves = prints.near->last_moves.data();
    if (copy != nullptr &&
        std::equal(moves + i, moves + std::max(i, kLoosePlies), copy->last_moves.begin()))
      earliest = std::min(earliest, copy->number);
  }
  if (earliest < number) return earliest;
  if (prints.exact) exact_.add({*prints.exact, number});
  if (prints.near) {
    Near& copy = near_.add({{prints.near->stems[kLoosePlies], number}, {}});
    std::copy_n(&prints.near->last_moves[kLoosePlies], kLoosePlies, copy.last_moves.begin());
  }
  return std::nullopt;
}

}  // namespace warpmate
