#include "game/repeats.hpp"

#include <bit>

#include "game/player_names.hpp"

namespace warpmate {
namespace {

constexpr std::size_t kLongestShortGame = 40;  // plies

void mix(Fingerprint& print, std::uint64_t word) {
  print.low = scramble(print.low + word + 1);
  print.high = scramble(std::rotl(print.high, 23) ^ print.low);
}

void mix(Fingerprint& print, std::string_view text) {
  for (const char c : text) mix(print, static_cast<unsigned char>(c));
  mix(print, ~text.size());
}

}  // namespace

Fingerprint fingerprint_of(const CheckedGame& game, Sameness sameness) {
  Fingerprint print;
  mix(print, game.start.key());
  for (const Move move : game.moves) mix(print, move.bits());
  mix(print, ~game.moves.size());
  if (sameness == Sameness::Moves) return print;
  for (const std::string_view colour : {"White", "Black"}) {
    mix(print, surname_of(game.written.tag_value(colour).value_or("?")));
  }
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

}  // namespace warpmate
