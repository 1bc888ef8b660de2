#include "tactics.hpp"

#include <algorithm>

namespace warpmate {
namespace {

using enum PieceType;

/// A pattern after more plies than this is not what the combination is about.
constexpr int kLatestPattern = 2;
/// In plies before the promoting move.
constexpr int kLongestPromotion = 4;
/// The patterns of a longer mate depend on which defence is chosen.
constexpr int kLongestPlainMate = 7;

/// A piece is often shut in by one quiet move, and attacked by the next.
bool is_shut_in_at_once(const Tactic& tactic, const Variation& line) {
  return tactic.motif == Motif::TrappedPiece &&
         (tactic.ply == 0 || (tactic.ply == 2 && !line.is_forcing(0)));
}

/// A pattern gives its name to a combination only if it is forced: after a quiet move the opponent
/// might have chosen another loss, and after a first gain the rest is mopping up.
Tactic unless_avoidable(Tactic tactic, const Variation& line) {
  if (tactic.ply > kLatestPattern) tactic.motif = Motif::Material;
  if (is_shut_in_at_once(tactic, line)) return tactic;
  for (int ply = 0; ply < tactic.ply; ply += 2) {
    if (!line.is_forcing(ply) || (ply + 2 == tactic.ply && gain_after(line, tactic.ply).pawns >= 2))
      tactic.motif = Motif::Material;
  }
  return tactic;
}

/// A promotion on the third move is a combination only in a race, or after a trade or a sacrifice.
/// Any slower one is a matter of a passed pawn.
bool promotes_by_force(const Variation& line, int promoting_ply) {
  if (promoting_ply <= kLatestPattern) return true;
  if (promoting_ply > kLongestPromotion ||
      line.captures_on(promoting_ply + 1, line[promoting_ply].to()) ||
      gain_after(line, promoting_ply).pawns >= 2)
    return false;
  const Position& last = line.at(promoting_ply);
  const Color them = opponent(line.player());
  for (const Square pawn : Squares(passed_pawns(last, them))) {
    if (rank_from(them, pawn) >= 5) return true;
  }
  return line.captures_on(1, line[0].to());
}

std::optional<Tactic> promotion(const Variation& line, const MaterialGain& gain) {
  for (int ply = 0; ply < gain.plies; ply += 2) {
    if (line[ply].is_promotion())
      return Tactic{promotes_by_force(line, ply) ? Motif::Promotion : Motif::PassedPawn, ply,
                    TacticKind::Promotion};
  }
  return std::nullopt;
}

/// The capture of the dearest man that is won, or else the last that is no recapture.
Tactic plain_capture(const Variation& line, const MaterialGain& gain) {
  int found = 0;
  for (int ply = 0; ply < gain.plies; ply += 2) {
    if (!line.captures(ply)) continue;
    if (gain.wins_piece() && !line.recaptures(ply + 1) &&
        line.at(ply).type_on(line[ply].to()) == gain.won.front())
      return {Motif::Material, ply};
    if (!line.recaptures(ply)) found = ply;
  }
  return {Motif::Material, found};
}

/// The one that best accounts for the gain comes first.
std::vector<Tactic> all_tactics(const Variation& line, const MaterialGain& gain) {
  std::vector<Tactic> all;
  if (takes_hanging_piece(line) && 2 * value_on(line.at(0), line[0].to()) >= gain.pawns)
    all.push_back({Motif::HangingPiece});
  const std::optional<Tactic> promotes = promotion(line, gain);
  if (promotes && promotes->motif == Motif::Promotion) all.push_back(*promotes);
  for (const Tactic& tactic : patterns_in(line, gain))
    all.push_back(unless_avoidable(tactic, line));
  if (promotes && promotes->motif != Motif::Promotion) all.push_back(*promotes);
  if (all.empty()) all.push_back(plain_capture(line, gain));
  return all;
}

void add_once(std::vector<Motif>& motifs, Motif motif) {
  if (std::ranges::count(motifs, motif) == 0) motifs.push_back(motif);
}

/// Whether a man that is pinned to its king could otherwise take the piece that has just moved.
bool relies_on_pin(const Variation& line, int ply) {
  const Position& after = line.at(ply + 1);
  const Square square = line[ply].to();
  const KingSafety safety = king_safety(after);
  for (const Square man : Squares(attackers(after, square, after.side_to_move()) & safety.pinned)) {
    if (!contains(line_through(man, safety.king), square) &&
        is_worth_attacking(after, square, value_on(after, man)))
      return true;
  }
  return false;
}

/// Whether the move uncovers a single check, or the line along which the next move captures.
bool discovers(const Variation& line, int ply) {
  const Bitboard checkers = king_safety(line.at(ply + 1)).checkers;
  if (checkers != 0 && !contains(checkers, line[ply].to()) && !has_several(checkers)) return true;
  const Move next = line[ply + 2];
  return line.captures(ply + 2) && next.to() != line[ply].to() && next.to() != line[ply + 1].to() &&
         next.from() != line[ply].to() &&
         contains(between(next.from(), next.to()), line[ply].from());
}

}  // namespace

Tactic find_tactic(const Variation& line, const MaterialGain& gain) {
  return all_tactics(line, gain).front();
}

std::vector<Motif> motifs_of_gain(const Variation& line, const MaterialGain& gain) {
  std::vector<Motif> motifs;
  for (const Tactic& tactic : all_tactics(line, gain)) {
    if (tactic.motif != Motif::Material) add_once(motifs, tactic.motif);
  }
  if (motifs.empty()) motifs.push_back(Motif::Material);
  return motifs;
}

std::vector<Motif> motifs_of_mate(const Variation& line) {
  std::vector<Motif> motifs{kind_of_mate(line)};
  add_once(motifs, Motif::Mate);
  if (takes_hanging_piece(line)) motifs.push_back(Motif::HangingPiece);
  if (!line.ends_in_mate() || line.size() > kLongestPlainMate) return motifs;
  for (int ply = 0; ply < line.size(); ply += 2) {
    if (line[ply].is_castling()) continue;
    if (discovers(line, ply)) add_once(motifs, Motif::DiscoveredAttack);
    if (relies_on_pin(line, ply)) add_once(motifs, Motif::Pin);
    if (line[ply].is_promotion()) add_once(motifs, Motif::Promotion);
  }
  return motifs;
}

bool is_certain(const Variation& line, const MaterialGain& gain, const Tactic& tactic) {
  constexpr int kShort = 4;
  if (gain.promotions > 0) return true;
  // A pawn that falls after a trade often depends on how the loser takes back.
  const Position& traded = line.at(1);
  if (!gain.is_large() && line.recaptures(1) && exchange_gain(line.at(0), line[0]) <= 0 &&
      has_several(attackers(traded, line[0].to(), traded.side_to_move())))
    return false;
  const bool is_named =
      tactic.pattern != TacticKind::Capture && tactic.pattern != TacticKind::MateThreat;
  int quiet_moves = 0;
  for (int ply = 0; ply < tactic.ply; ply += 2) quiet_moves += line.is_forcing(ply) ? 0 : 1;
  if (line.is_forcing(0))
    return quiet_moves == 0 || (quiet_moves == 1 && gain.is_large() && tactic.ply <= kShort);
  if (is_shut_in_at_once(tactic, line) && gain.is_large()) return true;
  const bool is_at_once = is_named && tactic.ply == 0;
  return gain.is_large() ? gain.plies <= kShort || is_at_once : gain.plies <= kShort && is_at_once;
}

Motif motif_of(const Variation& line) {
  if (line.ends_in_mate()) return kind_of_mate(line);
  const MaterialGain gain = lasting_gain(line, false);
  return gain.pawns > 0 ? find_tactic(line, gain).motif : Motif::None;
}

bool takes_hanging_piece(const Variation& line) {
  const Position& start = line.at(0);
  const Square square = line[0].to();
  if (!line.captures(0) || !contains(start.theirs() & ~start.pawns(), square) ||
      is_defended(start, square))
    return false;
  // It is not for nothing if the opponent takes as freely in turn.
  if (line.captures(1) && line.pawns_won(3) < line.pawns_won(1)) return false;
  const Move lead_up = line.lead_up();
  const bool has_just_come = !lead_up.is_null() && lead_up.to() == square;
  return !has_just_come ||
         (!lead_up.is_promotion() && value_on(line.origin(), square) < value_on(start, square));
}

Motif kind_of_mate(const Variation& line) {
  const Position& position = line.at(line.size());
  const Color loser = position.side_to_move();
  const KingSafety safety = king_safety(position);
  const Bitboard home = rank_squares(back_rank(loser));
  const Bitboard front = king_attacks(safety.king) & ~home;
  const bool is_shut_in = contains(home, safety.king) && (front & ~position.ours()) == 0 &&
                          (safety.checkers & home) != 0;
  // Only its own men may keep the king there.
  for (const Square square : Squares(front)) {
    if (attackers(position, square, opponent(loser)) != 0) return Motif::Mate;
  }
  return is_shut_in && line.ends_in_mate() ? Motif::BackRankMate : Motif::Mate;
}

}  // namespace warpmate
