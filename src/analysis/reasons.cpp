#include "reasons.hpp"

#include <algorithm>

#include "tactics.hpp"
#include "warpmate/chess/endings.hpp"
#include "warpmate/notation/names.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

/// A lead that should win.
constexpr Score kWinning = 200;
/// Material explains an error only if the score fell by so much for each pawn of it.
constexpr int kLeastFallPerPawn = 40;

struct Reason {
  Motif motif = Motif::None;
  bool is_missed = false;
  std::string text{};
};

std::span<const Move> line_of(const SearchResult& result) {
  return {result.line.moves.data(), static_cast<std::size_t>(result.line.length)};
}

std::string mate_text(Motif motif, Score score) {
  return (motif == Motif::BackRankMate ? "a back-rank mate in " : "mate in ") +
         std::to_string((kMate - score + 1) / 2);
}

/// Empty for a motif that is no means of winning material.
std::string means_of(Motif motif) {
  if (motif == Motif::Fork) return "fork";
  if (motif == Motif::Pin) return "pin";
  if (motif == Motif::Skewer) return "skewer";
  return motif == Motif::DiscoveredAttack ? "discovered attack" : "";
}

/// "the fork Nc7+", or only the move.
std::string key_move_text(Motif motif, const Position& position, Move move) {
  const std::string san = to_san(position, move);
  const std::string means = means_of(motif);
  if (motif == Motif::Pin) return san + " and the pin";
  return means.empty() ? san : "the " + means + ' ' + san;
}

class Error {
 public:
  Error(const ScoredGame& scored, std::size_t ply)
      : scored_(scored),
        ply_(ply),
        before_(scored[ply]),
        after_(scored[ply + 1]),
        better_(line_of(before_.recommendation())),
        refutation_(line_of(after_.recommendation())) {
    // Where our own choice fell through, the game shows how.
    if (after_.alternative && after_.score > after_.alternative->score) refutation_ = {};
  }

  [[nodiscard]] Reason reason() const {
    if (is_win(after_.score)) {
      const Motif motif = kind_of_mate(after_.position, refutation_);
      return {motif, false, "Allows " + mate_text(motif, after_.score) + '.'};
    }
    if (Reason draw = slipped_win(); draw.motif != Motif::None) return draw;
    if (is_win(before_.score)) {
      const Motif motif = kind_of_mate(before_.position, better_);
      return {motif, true, "Misses " + mate_text(motif, before_.score) + '.'};
    }
    const Tactic lost = find_tactic(before_.position, before_.played, refutation_);
    const Tactic missed = find_tactic(before_.position, Move{}, better_);
    if (explains(lost, after_) && lost.material.pawns > lost_anyway()) return loss(lost);
    const bool is_won_anyway = balance_after(before_.played, refutation_) >= missed.material.pawns;
    return explains(missed, before_) && !is_won_anyway ? miss(missed) : Reason{};
  }

 private:
  /// Only if the search behind the line saw what the evals say.
  [[nodiscard]] bool explains(const Tactic& tactic, const Ply& start) const {
    const int fall = before_.score + after_.score;
    const int unseen = start.score - start.recommendation().score;
    return tactic.motif != Motif::None &&
           fall >= kLeastFallPerPawn * std::min(tactic.material.pawns, 5) && 2 * unseen < fall;
  }

  /// What the mover has gained at the end of a line, in pawns.
  [[nodiscard]] int balance_after(Move first, std::span<const Move> line) const {
    const Color mover = before_.position.side_to_move();
    Position position = first.is_null() ? before_.position : before_.position.after(first);
    for (const Move move : line) position = position.after(move);
    return material_lead(position, mover) - material_lead(before_.position, mover);
  }

  [[nodiscard]] int lost_anyway() const { return -balance_after(Move{}, better_); }

  [[nodiscard]] Reason loss(const Tactic& tactic) const {
    if (tactic.motif == Motif::Promotion) return {tactic.motif, false, "Lets a pawn promote."};
    const std::string name = tactic.material.name();
    const std::string key_move = key_move_text(tactic.motif, after_.position, refutation_.front());
    if (tactic.motif == Motif::HangingPiece) {
      const std::string_view piece = piece_name(after_.position.type_on(refutation_.front().to()));
      return {
          tactic.motif, false,
          std::string("Leaves the ").append(piece).append(" hanging to ").append(key_move) + '.'};
    }
    // Naming a recapture, or only the first step, would mislead.
    const bool is_recapture = before_.position.is_capture(before_.played) &&
                              refutation_.front().to() == before_.played.to();
    const bool names_move =
        tactic.motif != Motif::Material || (tactic.is_immediate && !is_recapture);
    std::string text = std::string("Loses ").append(name.empty() ? "material" : name);
    if (names_move) text.append(" to ").append(key_move);
    return {tactic.motif, false, text + '.'};
  }

  [[nodiscard]] Reason miss(const Tactic& tactic) const {
    if (tactic.motif == Motif::Promotion)
      return {tactic.motif, true, "Misses a way to promote a pawn."};
    const std::string name = tactic.material.name();
    const bool is_plain = tactic.motif == Motif::Material || tactic.motif == Motif::HangingPiece;
    // Taking back is no win of material.
    if (is_plain && ply_ > 0 && scored_[ply_ - 1].position.is_capture(scored_[ply_ - 1].played))
      return {};
    std::string text = "Misses winning " + (name.empty() ? "material" : name);
    if (!is_plain) text.append(" by a ").append(means_of(tactic.motif));
    return {tactic.motif, true, text + '.'};
  }

  [[nodiscard]] Reason slipped_win() const {
    if (before_.score < kWinning || after_.recommendation().score != kDraw ||
        4 * magnitude(after_.score) > kWinning)
      return {};
    std::vector<Key> keys;
    for (std::size_t ply = ply_ - std::min<std::size_t>(ply_, kFiftyMovePlies); ply <= ply_; ++ply)
      keys.push_back(scored_[ply].position.key());
    const std::size_t played = keys.size();
    Position position = after_.position;
    for (std::size_t at = 0;; ++at) {
      const Ending ending = ending_of(position, keys.data(), static_cast<int>(keys.size()));
      if (ending == Ending::Stalemate)
        return {Motif::Stalemate, false, "Lets the win slip into stalemate."};
      // What the line repeats once, it can repeat again.
      if (ending == Ending::ThreefoldRepetition || ending == Ending::FivefoldRepetition ||
          std::ranges::count(std::span(keys).subspan(played), position.key()) > 0) {
        return {Motif::Repetition, false, "Lets the win slip into a repetition."};
      }
      if (at == refutation_.size()) return {};
      keys.push_back(position.key());
      position = position.after(refutation_[at]);
    }
  }

  const ScoredGame& scored_;
  std::size_t ply_;
  const Ply& before_;
  const Ply& after_;
  std::span<const Move> better_, refutation_;
};

/// A rule of thumb for the opening that the move breaks, and the better move keeps.
std::string_view broken_principle(const Position& position, Move played, Move best) {
  const Color us = position.side_to_move();
  const Bitboard home = rank_squares(back_rank(us));
  const Bitboard centre =
      (file_squares(3) | file_squares(4)) & advanced(home, us) & position.men(us, PieceType::Pawn);
  const Bitboard wings =
      file_squares(0) | file_squares(1) | file_squares(5) | file_squares(6) | file_squares(7);
  const Bitboard knights = position.men(us, PieceType::Knight) & home;
  const PieceType mover = position.type_on(played.from());
  if (position.is_capture(played) || is_in_check(position) || played.is_castling()) return "";
  const bool gives_up_castling =
      mover == PieceType::King && (position.castling_rooks() & home) != 0;
  if (best.is_castling() || (gives_up_castling && best.from() != played.from()))
    return "castle early";
  if (mover == PieceType::Pawn && contains(wings, played.from()) && contains(centre, best.from()))
    return "centre pawns first";
  if (mover == PieceType::Bishop && contains(home, played.from()) && has_several(knights) &&
      position.type_on(best.from()) != PieceType::Bishop) {
    return "knights before bishops";
  }
  return "";
}

}  // namespace

void explain_error(const ScoredGame& scored, std::size_t ply, MoveNote& note) {
  constexpr std::size_t kOpeningPlies = 24;
  Reason reason = Error(scored, ply).reason();
  note.facts.motif = reason.motif;
  note.facts.is_missed = reason.is_missed;
  note.reason = std::move(reason.text);
  if (ply >= kOpeningPlies || scored[0].position != Position::start() || note.better_line.empty())
    return;
  const std::string_view principle =
      broken_principle(scored[ply].position, scored[ply].played, note.better_line.front());
  if (principle.empty()) return;
  note.reason.append(note.reason.empty() ? "" : " ")
      .append("Breaks the principle: ")
      .append(principle) += '.';
}

}  // namespace warpmate
