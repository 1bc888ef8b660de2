#include "tactics.hpp"

#include <algorithm>
#include <array>

#include "warpmate/chess/movegen.hpp"
#include "warpmate/engine/exchange.hpp"
#include "warpmate/notation/names.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

using enum PieceType;

/// Material that takes longer to win is too far from the move to be its reason.
constexpr std::size_t kLongestCombination = 8;
constexpr std::size_t kLongestPromotion = 4;

int value_on(const Position& position, Square square) {
  return material_value(position.type_on(square));
}

Bitboard attackers(const Position& position, Square square, Color color) {
  return position.attackers_of(square, position.occupied()) & position.men(color);
}

Bitboard attacks_from(const Position& position, Square square) {
  return attacks_of(position.piece_on(square), square, position.occupied());
}

/// Also by a man that would see it once an attacker had moved in.
bool is_defended(const Position& position, Square square) {
  const Color owner = position.piece_on(square).color();
  const Bitboard blockers = position.occupied() & ~attackers(position, square, opponent(owner));
  return (position.attackers_of(square, blockers) & position.men(owner)) != 0;
}

/// Whether that man can be taken for nothing, or by a cheaper one.
bool is_exposed(const Position& position, Square square) {
  Bitboard enemies = attackers(position, square, opponent(position.piece_on(square).color()));
  return enemies != 0 &&
         (!is_defended(position, square) ||
          material_value(keep_cheapest(position, enemies)) < value_on(position, square));
}

bool is_slider(PieceType type) { return type == Bishop || type == Rook || type == Queen; }

MaterialGain material_gain_of(const Position& before, std::span<const Move> moves, Color winner) {
  MaterialGain material;
  Position position = before;
  for (const Move move : moves) {
    const int sign = position.side_to_move() == winner ? 1 : -1;
    if (!move.is_null() && position.is_capture(move)) {
      const PieceType taken = move.is_en_passant() ? Pawn : position.type_on(move.to());
      std::vector<PieceType>& other = sign > 0 ? material.lost : material.won;
      auto trade = std::ranges::find(other, taken);
      if (trade == other.end())
        trade = std::ranges::find(other, material_value(taken), material_value);
      if (trade != other.end())
        other.erase(trade);
      else
        (sign > 0 ? material.won : material.lost).push_back(taken);
      material.pawns += sign * material_value(taken);
    }
    if (move.is_promotion()) {
      material.promotions += sign;
      material.pawns += sign * (material_value(move.promoted_to()) - 1);
    }
    position = play(position, move);
  }
  std::ranges::stable_sort(material.won, std::greater(), material_value);
  std::ranges::stable_sort(material.lost, std::greater(), material_value);
  return material;
}

/// "the queen", "a rook and two pawns"; empty for more than two kinds, or for many of one.
std::string name_of(std::span<const PieceType> men, std::string_view article) {
  constexpr std::array<std::string_view, 3> kNumbers{"a ", "two ", "three "};
  std::string name;
  for (int kinds = 0; !men.empty(); ++kinds) {
    const PieceType type = men.front();
    const auto count = static_cast<std::size_t>(std::ranges::count(men, type));
    if (kinds == 2 || count > kNumbers.size() || men[count - 1] != type) return "";
    name.append(kinds == 0 ? "" : " and ");
    name.append(count > 1 || type == Pawn ? kNumbers[count - 1] : type == Queen ? "the " : article);
    name.append(piece_name(type)).append(count > 1 ? "s" : "");
    men = men.subspan(count);
  }
  return name;
}

/// The winner's first move, the reply and the winner's second move, which captures.
class Combination {
 public:
  Combination(const Position& start, std::span<const Move> line)
      : first_(line[0]),
        reply_(line[1]),
        second_(line[2]),
        threat_(start.after(first_)),
        replied_(threat_.after(reply_)) {}

  [[nodiscard]] Motif motif() const {
    if (first_.is_castling() || !contains(replied_.theirs(), second_.to())) return Motif::None;
    if (is_discovery()) return Motif::DiscoveredAttack;
    if (is_skewer()) return Motif::Skewer;
    if (is_fork()) return Motif::Fork;
    return is_pin() ? Motif::Pin : Motif::None;
  }

 private:
  [[nodiscard]] bool is_trade() const { return reply_.to() == second_.to(); }

  [[nodiscard]] bool is_discovery() const {
    if ((king_safety(threat_).checkers & ~bit(first_.to())) != 0) return true;
    return !is_trade() && second_.from() != first_.to() &&
           contains(between(second_.from(), second_.to()), first_.from()) &&
           replied_.type_on(second_.to()) != Pawn;
  }

  [[nodiscard]] bool is_skewer() const {
    return second_.from() == first_.to() && is_slider(threat_.type_on(first_.to())) &&
           !is_trade() && contains(between(second_.from(), second_.to()), reply_.from()) &&
           replied_.type_on(second_.to()) != Pawn &&
           value_on(threat_, reply_.from()) > value_on(replied_, second_.to());
  }

  [[nodiscard]] bool is_fork() const {
    const Square square = first_.to();
    if (threat_.type_on(square) == King || is_exposed(threat_, square)) return false;
    Bitboard targets = 0;
    for (Bitboard men = attacks_from(threat_, square) & threat_.ours() & ~threat_.pawns();
         men != 0;) {
      const Square man = pop_square(men);
      const bool is_loose =
          !is_defended(threat_, man) && !contains(attacks_from(threat_, man), square);
      if (is_loose || value_on(threat_, man) > value_on(threat_, square)) targets |= bit(man);
    }
    return has_several(targets) && contains(targets, second_.to());
  }

  /// To the king: the first move pins a dearer piece, or attacks one that cannot leave.
  [[nodiscard]] bool is_pin() const {
    const Square victim = second_.to();
    if (!contains(king_safety(threat_).pinned, victim) || threat_.type_on(victim) == Pawn ||
        reply_.from() == victim)
      return false;
    return contains(attacks_from(threat_, first_.to()), victim) &&
           value_on(threat_, first_.to()) < value_on(threat_, victim);
  }

  Move first_, reply_, second_;
  Position threat_, replied_;
};

/// A pinned queen or rook seldom waits to be taken: it takes the pinning piece, and is taken back.
bool pins_and_is_taken(const Position& start, std::span<const Move> line) {
  const Position threat = start.after(line[0]);
  const Square pinner = line[0].to();
  const Square pinned = line[1].from();
  return line[1].to() == pinner && line[2].to() == pinner &&
         contains(king_safety(threat).pinned, pinned) &&
         contains(between(threat.king(threat.side_to_move()), pinner), pinned) &&
         value_on(threat, pinner) < value_on(threat, pinned);
}

bool takes_hanging_piece(const Position& before, Move lead_up, const Position& start, Move move) {
  // A piece that has just given check is sacrificed, or thrown away, but not left hanging.
  if (!contains(start.theirs() & ~start.pawns(), move.to()) || is_defended(start, move.to()) ||
      is_in_check(start))
    return false;
  const bool is_recapture = !lead_up.is_null() && lead_up.to() == move.to() &&
                            before.is_capture(lead_up) && before.type_on(move.to()) != Pawn;
  return !is_recapture;
}

struct Gain {
  MaterialGain material;
  std::size_t plies = 0;  // of the line, that it takes
};

/// What the winner holds when next to move, and keeps for as long as the line goes.
Gain lasting_gain(const Position& before, Move lead_up, std::span<const Move> line, Color winner) {
  std::vector<Move> moves(line.begin(), line.end());
  const std::size_t lead = lead_up.is_null() ? 0 : 1;
  moves.insert(moves.begin(), lead, lead_up);
  const auto after = [&](std::size_t plies) {
    return material_gain_of(before, std::span(moves).first(lead + std::min(plies, line.size())),
                            winner);
  };
  Gain gain;
  int kept = after(line.size()).pawns;
  for (std::size_t at = line.size() + line.size() % 2; at >= 2; at -= 2) {
    MaterialGain material = after(at);
    if (at > kLongestCombination) kept = std::min(kept, material.pawns);
    if (at > kLongestCombination || material.pawns > kept) continue;
    // One pawn more or less, picked up later, is no part of it.
    if (gain.plies > 0 && material.pawns < (kept >= 3 ? kept - 1 : kept)) break;
    gain = {std::move(material), at};
  }
  return gain;
}

}  // namespace

std::string MaterialGain::name() const {
  if (promotions != 0 || pawns <= 0) return "";
  if (won == std::vector{Rook} && lost.size() == 1 && material_value(lost.front()) == 3)
    return "the exchange";
  std::string gain = name_of(won, lost.empty() && won.size() == 1 ? "the " : "a ");
  const std::string price = name_of(lost, "a ");
  if (lost.empty()) return gain;
  return gain.empty() || price.empty() ? "" : gain + " for " + price;
}

Tactic find_tactic(const Position& before, Move lead_up, std::span<const Move> line) {
  if (line.empty()) return {};
  const Position start = lead_up.is_null() ? before : before.after(lead_up);
  const auto [material, plies] = lasting_gain(before, lead_up, line, start.side_to_move());
  Tactic tactic{.material = material};
  if (tactic.material.pawns <= 0) return {};
  if (tactic.material.promotions > 0)
    return plies <= kLongestPromotion ? Tactic{Motif::Promotion, tactic.material} : Tactic{};
  tactic.motif = Motif::Material;
  tactic.is_immediate = plies == 2;
  // A deeper search often finds a way round the loss of a single pawn, unless it falls at once.
  if (tactic.material.pawns < 2) return tactic.is_immediate ? tactic : Tactic{};
  if (plies == 2 && takes_hanging_piece(before, lead_up, start, line[0])) {
    tactic.motif = Motif::HangingPiece;
  } else if (plies == 4 && line.size() >= 3) {
    const Motif motif =
        pins_and_is_taken(start, line) ? Motif::Pin : Combination(start, line).motif();
    if (motif != Motif::None) tactic.motif = motif;
  }
  return tactic;
}

int material_lead(const Position& position, Color color) {
  int lead = 0;
  for (const PieceType type : {Pawn, Knight, Bishop, Rook, Queen}) {
    lead += material_value(type) * (count_bits(position.men(color, type)) -
                                    count_bits(position.men(opponent(color), type)));
  }
  return lead;
}

Motif kind_of_mate(Position position, std::span<const Move> line) {
  for (const Move move : line) position = position.after(move);
  const Color loser = position.side_to_move();
  const KingSafety safety = king_safety(position);
  const Bitboard home = rank_squares(back_rank(loser));
  const Bitboard front = king_attacks(safety.king) & ~home;
  const bool is_shut_in = contains(home, safety.king) && (front & ~position.ours()) == 0 &&
                          (safety.checkers & home) != 0;
  // Only its own men may keep the king there.
  for (Bitboard rest = front; rest != 0;) {
    if (attackers(position, pop_square(rest), opponent(loser)) != 0) return Motif::Mate;
  }
  return is_shut_in && MoveList(position).empty() ? Motif::BackRankMate : Motif::Mate;
}

}  // namespace warpmate
