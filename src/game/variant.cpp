#include "game/variant.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "notation/names.hpp"

namespace warpmate {
namespace {

// All without blanks, signs, capitals or the word "chess". Some servers put the speed here.
constexpr auto kStandard = std::to_array<std::string_view>(
    {"", "standard", "std", "normal", "regular", "orthodox", "classic", "classical", "fromposition",
     "rapid", "blitz", "bullet", "lightning", "untimed"});
constexpr auto kChess960 =
    std::to_array<std::string_view>({"960", "fischerandom", "fischerrandom", "frc", "dfrc"});
constexpr auto kOtherChess960Starts =
    std::to_array<std::string_view>({"9lx", "freestyle", "fischerrandom960", "960fischerrandom",
                                     "doublefischerrandom", "double960", "wildfr", "random960"});
constexpr auto kOtherStarts =
    std::to_array<std::string_view>({"custom",        "customposition", "customstart",
                                     "position",      "fromfen",        "setup",
                                     "setupposition", "startposition",  "startingposition",
                                     "thematic",      "theme",          "shuffle",
                                     "nocastle",      "nocastling",     "324",
                                     "upsidedown",    "wild2",          "wild3",
                                     "wild4",         "wild5",          "wild8",
                                     "wild8a"});
/// What may stand before "odds" or "handicap".
constexpr auto kOdds =
    std::to_array<std::string_view>({"", "material", "piece", "pawn", "knight", "bishop", "rook",
                                     "queen", "move", "pawnandmove", "time"});

std::string plain_name(std::string_view value) {
  std::string name;
  for (const char c : value) {
    if (std::string_view(" -_?/()").find(c) == std::string_view::npos) name += lower_case(c);
  }
  if (const std::size_t word = name.find("chess"); word != std::string::npos) name.erase(word, 5);
  return name;
}

bool names_odds(std::string_view name) {
  if (name.ends_with("game")) name.remove_suffix(4);
  return std::ranges::any_of(std::to_array<std::string_view>({"odds", "handicap"}), [&](auto word) {
    return name.ends_with(word) &&
           std::ranges::count(kOdds, name.substr(0, name.size() - word.size())) > 0;
  });
}

}  // namespace

std::optional<CastlingRules> rules_of(const pgn::Game& game) {
  const pgn::Tag* const variant = game.find_tag("Variant");
  if (variant == nullptr) return CastlingRules::Inferred;
  const std::string name = plain_name(variant->value);
  if (std::ranges::count(kStandard, name) > 0) return CastlingRules::Inferred;
  if (std::ranges::count(kChess960, name) > 0) return CastlingRules::Chess960;
  // Without its start, such a game could be replayed from the wrong position.
  if (game.find_tag("FEN") == nullptr) return std::nullopt;
  if (std::ranges::count(kOtherChess960Starts, name) > 0) return CastlingRules::Chess960;
  if (std::ranges::count(kOtherStarts, name) > 0 || names_odds(name))
    return CastlingRules::Inferred;
  return std::nullopt;
}

}  // namespace warpmate
