#include "scored_game.hpp"

#include <algorithm>

#include "tuning.hpp"
#include "warpmate/analysis/judgement.hpp"
#include "warpmate/chess/endings.hpp"

namespace warpmate {
namespace {

Score score_of(Eval eval, Color side_to_move) {
  constexpr int kLongestMate = 10'000;
  const int value = side_to_move == Color::White ? eval.value : -eval.value;
  if (!eval.is_mate()) return clamped(value, -kMaxCentipawns, kMaxCentipawns);
  const int moves = lesser(magnitude(value), kLongestMate);
  return value > 0 ? mate_in(2 * moves - 1) : mated_in(2 * moves);
}

Score towards(Score from, Score to, int share) {
  return from + (to - from) * clamped(share, 0, 100) / 100;
}

/// A score swings between odd and even depths.
Score steadied(const SearchResult& result) {
  if (is_mate(result.score) || is_mate(result.earlier_score)) return result.score;
  return towards(result.score, result.earlier_score, tuning::kEarlierShare);
}

}  // namespace

Score score_of_better_move(const Ply& ply) {
  return ply.reply ? further(-steadied(*ply.reply), 1) : ply.score;
}

ScoredGame::ScoredGame(const MainLine& game, bool is_own_search)
    : is_own_search_(is_own_search), has_standard_start_(game.start == Position::start()) {
  plies_.reserve(game.moves.size() + 1);
  std::vector<Key> keys;
  keys.reserve(game.moves.size());
  Position position = game.start;
  for (const Move move : game.moves) {
    keys.push_back(position.key());
    plies_.push_back({position, move});
    position = move.is_null() ? position.after_null_move() : position.after(move);
  }
  plies_.push_back({position});

  const Ending ending = ending_of(position, keys.data(), static_cast<int>(keys.size()));
  const bool ends_in_mate = ending == Ending::Checkmate;
  plies_.back().is_drawn = !ends_in_mate && ending != Ending::None;
  for (std::size_t i = 0; i < size(); ++i) {
    plies_[i].can_claim_draw = can_claim_draw(plies_[i].position, std::span(keys).first(i));
    plies_[i].is_drawn |= plies_[i].can_claim_draw;
    plies_[i].is_unjudged = std::ranges::binary_search(game.unjudged, i);
  }
  for (std::size_t i = 0; i < game.evals.size(); ++i) {
    if (!game.evals[i] || (ends_in_mate && i + 1 == size())) continue;
    plies_[i].source = Source::Given;
    plies_[i].given = *game.evals[i];
  }
  if (has_standard_start_) {
    plies_[0].source = Source::Given;
    plies_[0].given = kStartPositionEval;
  }
  for (std::size_t i = 0; i < game.earlier_marks.size(); ++i) {
    if (plies_[i].source == Source::Given && plies_[i + 1].source == Source::Given)
      plies_[i].earlier_mark = game.earlier_marks[i];
  }
}

void ScoredGame::add_search(std::size_t ply, const SearchResult& result, Source source, int level) {
  Ply& known = plies_[ply];
  if (known.search.line.length == 0) known.first_score = result.score;
  known.search = result;
  known.source = std::max(known.source, source);
  known.level = level;
  known.alternative.reset();
  known.reply.reset();
}

void ScoredGame::add_alternative(std::size_t ply, const SearchResult& result, int level) {
  plies_[ply].alternative = result;
  plies_[ply].alternative_level = level;
  plies_[ply].reply.reset();
}

Score ScoredGame::own_score(const Ply& ply) const {
  if (ply.source == Source::Given) return score_of(ply.given, ply.position.side_to_move());
  if (ply.is_drawn) return kDraw;
  if (!is_guess(ply)) return ply.recommendation().score;
  const Score own = steadied(ply.recommendation());
  if (!ply.reply) return own;
  const Score checked = score_of_better_move(ply);
  return is_mate(checked) ? checked : towards(own, checked, tuning::kReplyShare);
}

/// A position is worth at least what the move played from it proved to be worth.
Score ScoredGame::score_before(const Ply& ply, const Ply& next) const {
  const Score own = own_score(ply);
  if (ply.source == Source::Given || ply.played.is_null() || ply.is_drawn) return own;
  if (ply.source == Source::Book && !ply.alternative) return own;
  const Score played = further(-next.score, 1);
  if (ply.recommendation().line.length == 0) return played;
  if (next.source < ply.source && !ply.alternative) return own;
  if (!is_guess(ply) || !is_guess(next) || is_mate(own) || is_mate(played)) {
    return std::max(own, played);
  }
  const int edge = tuning::kSharePerLevel * (next.level - ply.level);
  if (played > own) return towards(own, played, tuning::kBetterShare + edge);
  return ply.recommends_played_move() ? towards(own, played, tuning::kWorseShare + edge) : own;
}

/// When our own choice was played, the searches before and after it guess at the same number.
Score ScoredGame::score_after(const Ply& ply, const Ply& next) const {
  const bool is_same_guess = is_guess(next) && !ply.alternative && ply.search.line.length > 0 &&
                             ply.recommends_played_move() && next.search.line.length > 0;
  if (!is_same_guess || ply.is_drawn || is_mate(ply.score) || is_mate(next.score))
    return next.score;
  const int edge = tuning::kSharePerLevel * (ply.level - next.level);
  return towards(next.score, -ply.score, tuning::kForwardShare + edge);
}

void ScoredGame::settle() {
  plies_.back().score = own_score(plies_.back());
  for (std::size_t i = size() - 1; i > 0; --i)
    plies_[i - 1].score = score_before(plies_[i - 1], plies_[i]);
  for (std::size_t i = 1; i < size(); ++i) plies_[i].score = score_after(plies_[i - 1], plies_[i]);
}

Eval ScoredGame::eval_at(std::size_t ply) const {
  const Ply& known = plies_[ply];
  if (known.source == Source::Given) return known.given;
  return Eval::from_score(known.score, known.position.side_to_move());
}

bool ScoredGame::is_judged(std::size_t ply) const {
  return !plies_[ply].played.is_null() && !plies_[ply].is_unjudged && !plies_[ply].can_claim_draw &&
         plies_[ply + 1].score != mated_in(0);
}

Judgement ScoredGame::judgement_at(std::size_t ply) const {
  if (!is_judged(ply)) return Judgement::None;
  return judge_move(plies_[ply].position, eval_at(ply), eval_at(ply + 1),
                    {.after = plies_[ply + 1].can_claim_draw});
}

GameNotes ScoredGame::notes() const {
  const auto eval_unless_mate = [&](std::size_t ply) {
    return plies_[ply].score == mated_in(0) ? std::nullopt : std::optional(eval_at(ply));
  };
  GameNotes notes;
  notes.start_eval = eval_unless_mate(0);
  notes.start_eval_was_given = plies_[0].source == Source::Given && !has_standard_start_;
  notes.moves.reserve(size() - 1);
  for (std::size_t ply = 0; ply + 1 < size(); ++ply) {
    MoveNote& note = notes.moves.emplace_back();
    note.eval = eval_unless_mate(ply + 1);
    note.eval_was_given = plies_[ply + 1].source == Source::Given;
    note.judgement = judgement_at(ply);
    const bool is_error = note.judgement != Judgement::None;
    const Line& line = (is_error ? plies_[ply].recommendation() : plies_[ply].search).line;
    note.facts.best = line.moves[0];
  }
  return notes;
}

}  // namespace warpmate
