#include "sacrifice.hpp"

#include <algorithm>

#include "board.hpp"

namespace warpmate {
namespace {

/// The exchange is the least of a piece that a sacrifice gives.
constexpr int kLeastPieceValue = 2;

/// What the player would lose even after saving the piece that is threatened most.
int loss_in_any_case(const Position& position) {
  const Color us = position.side_to_move();
  std::vector<int> threats{0, 0};
  for (const Square piece : Squares(threatened_men(position, us) & pieces_of(position, us)))
    threats.push_back(threat_to(position, piece));
  std::ranges::sort(threats, std::greater());
  return threats[1];
}

int value_of_pieces(std::span<const PieceType> men) {
  int value = 0;
  for (const PieceType type : men) value += type == PieceType::Pawn ? 0 : material_value(type);
  return value;
}

}  // namespace

std::vector<Move> acceptances_of(const Position& position, Move move) {
  if (move.is_castling() || move.is_promotion()) return {};
  const Color us = position.side_to_move();
  const Position after = position.after(move);
  const int taken = material_lead(after, us) - material_lead(position, us);
  Bitboard offered = 0;
  int most = taken;
  for (const Square piece : Squares(pieces_of(after, us))) {
    const int gain = threat_to(after, piece);
    if (gain <= most) continue;
    // Where the move only leaves a piece to be taken, it must have been possible to save it.
    if (piece != move.to() && (is_in_check(position) || gain - taken <= loss_in_any_case(position)))
      continue;
    offered = bit(piece);
    most = gain;
  }
  std::vector<Move> captures;
  if (offered == 0) return captures;
  for (const Move reply : MoveList(after)) {
    const bool underpromotes = reply.is_promotion() && reply.promoted_to() != PieceType::Queen;
    if (contains(offered, reply.to()) && !underpromotes && exchange_gain(after, reply) >= taken)
      captures.push_back(reply);
  }
  return captures;
}

MaterialGain material_given(const Variation& line) {
  // Up to the first move that is neither a capture nor an answer to one. A mate is no repayment.
  int plies = 2;
  const bool mates = line.ends_in_mate() && line.size() % 2 == 1;
  while (!mates && (line.captures(plies) || line[plies].is_promotion())) plies += 2;
  MaterialGain left = gain_after(line, plies).reversed();
  if (left.pawns <= 0 || value_of_pieces(left.won) - value_of_pieces(left.lost) < kLeastPieceValue)
    return {};
  return left;
}

}  // namespace warpmate
