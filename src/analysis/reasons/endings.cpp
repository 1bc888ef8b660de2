#include "endings.hpp"

#include <algorithm>
#include <array>

#include "board.hpp"
#include "warpmate/chess/endings.hpp"

namespace warpmate {
namespace {

bool lets_win_slip(const Error& error) {
  return error.before >= kWinningScore && magnitude(error.after) <= kLevelScore;
}

bool only_checks(const Variation& line, int plies) {
  for (int ply = 0; ply < plies; ply += 2) {
    if (!line.checks(ply)) return false;
  }
  return plies >= 3;
}

/// `keys` are those of the positions before the line's first.
std::optional<Draw> draw_in(const Variation& line, std::vector<Key> keys) {
  const std::size_t played = keys.size();
  for (int ply = 0; ply <= line.size(); ++ply) {
    const Position& position = line.at(ply);
    const Ending ending = ending_of(position, keys.data(), static_cast<int>(keys.size()));
    if (ending == Ending::Stalemate) return Draw{Draw::By::Stalemate, ply};
    if (ending == Ending::InsufficientMaterial) return Draw{Draw::By::InsufficientMaterial, ply};
    if (ending == Ending::FiftyMoves || ending == Ending::SeventyFiveMoves)
      return Draw{Draw::By::FiftyMoves, ply};
    // What the line repeats once, it can repeat again.
    if (ending == Ending::ThreefoldRepetition || ending == Ending::FivefoldRepetition ||
        std::ranges::count(std::span(keys).subspan(played), position.key()) > 0)
      return Draw{only_checks(line, ply) ? Draw::By::PerpetualCheck : Draw::By::Repetition, ply};
    keys.push_back(position.key());
  }
  return std::nullopt;
}

bool has_traded(const Position& before, const Position& after) {
  return std::ranges::all_of(std::array{Color::White, Color::Black}, [&](Color color) {
    return count_bits(pieces_of(after, color)) < count_bits(pieces_of(before, color));
  });
}

/// Whether the line, with the exchange at that ply over, has made an ending by a fair trade.
bool trades_into_ending(const Variation& line, int plies) {
  const Position& ending = line.at(plies);
  return is_ending(ending) && has_traded(line.origin(), ending) &&
         magnitude(line.pawns_won(plies)) <= 1;
}

}  // namespace

Motif Draw::motif() const {
  if (by == By::Stalemate) return Motif::Stalemate;
  return by == By::Repetition || by == By::PerpetualCheck ? Motif::Repetition : Motif::DrawnEnding;
}

std::optional<Draw> allowed_draw(const Error& error) {
  if (!lets_win_slip(error)) return std::nullopt;
  std::vector<Key> keys = error.history;
  keys.push_back(error.position().key());
  return draw_in(error.punishment, std::move(keys));
}

std::optional<Draw> missed_draw(const Error& error) {
  if (magnitude(error.before) > kLevelScore || error.after > -kWinningScore) return std::nullopt;
  const std::optional<Draw> draw = draw_in(error.better, error.history);
  return draw && draw->plies > 0 ? draw : std::nullopt;
}

std::optional<Trade> bad_trade(const Error& error) {
  const Variation& line = error.punishment;
  const bool is_lost = error.after <= -kWinningScore && error.before > -kWinningScore;
  if (line.size() == 0 || (!is_lost && !lets_win_slip(error))) return std::nullopt;
  const int plies = line.after_exchange(error.position().is_capture(error.move()) ? 1 : 2);
  if (!trades_into_ending(line, plies) ||
      has_traded(error.position(), error.better.at(error.better.after_exchange(3))))
    return std::nullopt;
  return Trade{is_lost ? Trade::Ending::Lost : Trade::Ending::Level, plies};
}

std::optional<Trade> missed_trade(const Error& error) {
  const Variation& line = error.better;
  if (error.before < kWinningScore || error.after >= kWinningScore) return std::nullopt;
  const int plies = line.after_exchange(line.captures(0) ? 1 : 2);
  const Position& ending = line.at(plies);
  if (!trades_into_ending(line, plies) || (ending.pawns() | ending.kings()) != ending.occupied() ||
      has_traded(error.position(), error.punishment.at(error.punishment.after_exchange(2))))
    return std::nullopt;
  return Trade{Trade::Ending::Won, plies};
}

bool lets_ending_be_held(const Error& error) {
  return lets_win_slip(error) && error.punishment.size() > 0 && is_ending(error.punishment.at(0));
}

}  // namespace warpmate
