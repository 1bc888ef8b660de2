#include "variation.hpp"

#include "board.hpp"
#include "warpmate/chess/movegen.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {

Variation::Variation(const Position& origin, Move lead_up, std::span<const Move> moves)
    : origin_(origin), lead_up_(lead_up), moves_(moves.begin(), moves.end()) {
  positions_.reserve(moves.size() + 1);
  positions_.push_back(lead_up.is_null() ? origin : origin.after(lead_up));
  for (const Move move : moves) positions_.push_back(positions_.back().after(move));

  const int at_origin = material_lead(origin, player());
  pawns_won_.reserve(positions_.size());
  for (int ply = 0; ply <= size(); ++ply) {
    const bool may_change = ply == 0 || captures(ply - 1) || moves_[ply - 1].is_promotion();
    pawns_won_.push_back(may_change ? material_lead(at(ply), player()) - at_origin
                                    : pawns_won_.back());
  }
}

std::string Variation::san(int ply) const { return to_san(at(ply), moves_[ply]); }

bool Variation::captures(int ply) const { return ply < size() && at(ply).is_capture(moves_[ply]); }

bool Variation::recaptures(int ply) const {
  if (ply > 0) return captures(ply - 1) && captures_on(ply, moves_[ply - 1].to());
  return !lead_up_.is_null() && origin_.is_capture(lead_up_) && captures_on(0, lead_up_.to());
}

bool Variation::checks(int ply) const { return ply < size() && is_in_check(at(ply + 1)); }

bool Variation::ends_in_mate() const { return check_mark_of(at(size())) == CheckMark::Mate; }

std::optional<int> Variation::capture_of(int ply, Square square) const {
  for (; ply < size(); ++ply) {
    const Move move = moves_[ply];
    if (move.is_castling()) {
      if (move.to() == square) square = move.castled_rook();
    } else if (move.from() == square) {
      square = move.to();
    } else if (move.to() == square ||
               (move.is_en_passant() && Square(move.to().file(), move.from().rank()) == square)) {
      return ply;
    }
  }
  return std::nullopt;
}

int Variation::after_exchange(int ply) const {
  while (ply > 0 && ply < size() && captures(ply - 1) && captures(ply)) ++ply;
  return lesser(ply, size());
}

Variation Variation::for_opponent() const {
  if (lead_up_.is_null()) return {origin_, (*this)[0], moves().subspan(lesser(1, size()))};
  std::vector<Move> all{lead_up_};
  all.insert(all.end(), moves_.begin(), moves_.end());
  return {origin_, Move{}, all};
}

}  // namespace warpmate
