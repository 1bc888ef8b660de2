#include "material.hpp"

#include <algorithm>

#include "board.hpp"

namespace warpmate {
namespace {

using enum PieceType;

// Material that takes more plies to win is too far from the move to be its reason.
constexpr int kLongestCombination = 8;
constexpr int kLongestPawnWin = 6;
constexpr int kLongestPawnRun = 12;
constexpr int kLongestSlowGain = 10;
/// It must be kept for so many more. What is given back later is another matter.
constexpr int kKeptPlies = 6;

class Ledger {
 public:
  explicit Ledger(Color player) : player_(player) {}

  void add(const Position& position, Move move) {
    const int sign = position.side_to_move() == player_ ? 1 : -1;
    if (position.is_capture(move)) {
      const bool was_promoted = contains(promoted_, move.to());
      add_capture(was_promoted || move.is_en_passant() ? Pawn : position.type_on(move.to()), sign);
      gain_.promotions += was_promoted ? sign : 0;
    }
    gain_.promotions += move.is_promotion() ? sign : 0;
    const bool is_new = move.is_promotion() || contains(promoted_, move.from());
    promoted_ = (promoted_ & ~bit(move.from()) & ~bit(move.to())) | (is_new ? bit(move.to()) : 0);
  }

  MaterialGain close() && {
    const auto dearer = [](PieceType a, PieceType b) {
      return std::pair(material_value(a), a) > std::pair(material_value(b), b);
    };
    std::ranges::sort(gain_.won, dearer);
    std::ranges::sort(gain_.lost, dearer);
    return std::move(gain_);
  }

 private:
  void add_capture(PieceType taken, int sign) {
    std::vector<PieceType>& other = sign > 0 ? gain_.lost : gain_.won;
    auto trade = std::ranges::find(other, taken);
    if (trade == other.end())
      trade = std::ranges::find(other, material_value(taken), material_value);
    if (trade == other.end()) return (sign > 0 ? gain_.won : gain_.lost).push_back(taken);
    other.erase(trade);
    gain_.trades_minors = gain_.trades_minors || taken == Knight || taken == Bishop;
  }

  Color player_;
  Bitboard promoted_ = 0;
  MaterialGain gain_;
};

/// The least that the player holds from that even ply on. Within an exchange it may be less.
int kept_from(const Variation& line, int plies) {
  int end = line.after_exchange(plies + kKeptPlies);
  // Late captures that the end of the line cuts short say nothing.
  int calm = end;
  while (end == line.size() && calm > 0 && line.captures(calm - 1)) --calm;
  if (calm >= plies + 4) end = calm;
  const int last = settled_gain(line, end);
  const auto held = [&](int ply) {
    return ply >= end ? last : line.pawns_won(line.recaptures(ply) ? ply + 1 : ply);
  };
  int kept = std::min(line.pawns_won(plies), last);
  for (int ply = plies + 2; ply < end; ply += 2)
    kept = std::min(kept, std::max(held(ply), held(ply + 2)));
  return kept;
}

int piece_lead(const Position& position, Color color) {
  return material_lead(position, color) - count_bits(position.men(color, Pawn)) +
         count_bits(position.men(opponent(color), Pawn));
}

/// Whether the player has won a piece by that even ply, and still has it two moves later.
bool keeps_piece(const Variation& line, int plies) {
  const auto is_up = [&](int ply) {
    const Position& position = line.at(line.recaptures(ply) ? ply + 1 : ply);
    return piece_lead(position, line.player()) > piece_lead(line.origin(), line.player());
  };
  return is_up(plies) && (is_up(plies + 4) || is_up(plies + 6));
}

/// A piece that is won at once counts, even if the loser picks up some pawns later.
int counted_from(const Variation& line, int plies) {
  const int kept = kept_from(line, plies);
  const bool is_clean = plies <= 4 && plies + 4 <= line.size() && !line.captures(plies + 1);
  return is_clean && keeps_piece(line, plies) ? std::max(kept, line.pawns_won(plies) - 1) : kept;
}

int longest_gain(bool promotes, bool is_large) {
  if (promotes) return kLongestPawnRun;
  return is_large ? kLongestCombination : kLongestPawnWin;
}

/// A pawn more or less, picked up later, is no part of a combination.
bool adds_to_gain(int kept, int so_far, bool is_forced, bool is_pawn_enough) {
  if (so_far >= 2) return is_forced && kept >= so_far + 2;
  if (so_far == 1) return kept >= (is_pawn_enough ? 3 : 2);
  return kept >= 1;
}

}  // namespace

MaterialGain gain_after(const Variation& line, int plies) {
  plies = std::min(plies, line.size());
  Ledger ledger(line.player());
  if (!line.lead_up().is_null()) ledger.add(line.origin(), line.lead_up());
  for (int ply = 0; ply < plies; ++ply) ledger.add(line.at(ply), line[ply]);
  MaterialGain gain = std::move(ledger).close();
  gain.pawns = line.pawns_won(plies);
  gain.plies = plies;
  return gain;
}

int settled_gain(const Variation& line, int plies) {
  const int end = line.after_exchange(plies);
  const Move last = end > 0 ? line[end - 1] : line.lead_up();
  const Move answer = last.is_null() ? Move{} : cheapest_capture(line.at(end), last.to());
  const bool was_exchange = end == 0 || line.captures(end - 1) || last.is_promotion();
  const int regained =
      was_exchange && !answer.is_null() ? std::max(0, exchange_gain(line.at(end), answer)) : 0;
  return line.pawns_won(end) + (end % 2 == 0 ? regained : -regained);
}

MaterialGain lasting_gain(const Variation& line, bool is_pawn_enough) {
  int found = 0;
  int most = 0;
  bool promotes = false;
  bool is_forced = true;  // every move since the gain so far
  for (int plies = 2; plies <= std::min(line.size() + 1, kLongestPawnRun); plies += 2) {
    promotes = promotes || line[plies - 2].is_promotion();
    is_forced = is_forced && line.is_forcing(plies - 2);
    const int kept = counted_from(line, plies);
    const bool is_large = kept >= 2 || (kept == 1 && keeps_piece(line, plies));
    const int longest = longest_gain(promotes, is_large);
    if (plies > longest || !adds_to_gain(kept, most, is_forced, is_pawn_enough)) continue;
    // A man that is taken and then paid for in part has not been won whole.
    const bool is_paid_for =
        line.pawns_won(plies) > kept + (is_large ? 1 : 0) ||
        (line.pawns_won(plies) > kept && line.pawns_won(plies + 2) == kept && kept < 2);
    if (is_paid_for && plies < line.size() && kept_from(line, plies + 2) >= kept &&
        plies + 2 <= longest)
      continue;
    found = plies;
    most = kept;
    is_forced = true;
  }
  if (found == 0) return {};
  MaterialGain gain = gain_after(line, found);
  if (gain.pawns > most + (most >= 2 || keeps_piece(line, found) ? 1 : 0)) {
    gain.won.clear();
    gain.lost.clear();
    gain.pawns = most;
  }
  return gain;
}

MaterialGain eventual_gain(const Variation& line) {
  for (int plies = kLongestCombination; plies <= kLongestSlowGain && plies + 2 <= line.size();
       plies += 2) {
    const int kept = kept_from(line, plies);
    if (kept >= 2) return {.won = {}, .lost = {}, .pawns = kept, .plies = plies};
  }
  return {};
}

}  // namespace warpmate
