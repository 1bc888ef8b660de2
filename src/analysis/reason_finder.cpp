#include "reason_finder.hpp"

#include <algorithm>
#include <utility>

#include "confirming.hpp"
#include "doubt.hpp"
#include "reasons/board.hpp"
#include "reasons/wording.hpp"
#include "single_search.hpp"
#include "warpmate/chess/endings.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {
namespace {

constexpr int kMostRounds = 3;
/// A search that lengthens a line gets this share of the mean budget, in percent.
constexpr std::uint64_t kShare = 25;
/// One for the next best move gets this share.
constexpr std::uint64_t kOtherShare = 50;
/// The last moves of a line were chosen at this depth or less, and often do not hold.
constexpr int kUnsoundDepth = 5;
/// A line is long enough with so many sound plies after the first.
constexpr int kSoundPlies = 6;
/// The game's move replaces the search's if it proved better by so much.
constexpr Score kProvedBetter = 80;
constexpr std::size_t kOpeningPlies = 20;
constexpr std::size_t kLongestLine = Line::kMaxPlies + 1;
/// The plain way to win material serves as the better line if it loses less than this, in
/// hundredths of a point of Win%.
constexpr int kPlainLineLoss = 300;

/// Where the line's first move attacks a piece and the search then finds something better than
/// taking it: the line up to that capture, which is what a reader expects. Otherwise empty.
std::vector<Move> plain_line(const Position& position, std::span<const Move> line) {
  if (line.size() < 3) return {};
  const Position later = position.after(line[0]).after(line[1]);
  Move capture{};
  int most = std::max(exchange_gain(later, line[2]), 1);
  for (const Move move : MoveList(later)) {
    if (move.from() != line[0].to() || move.to() == line[2].to()) continue;
    if (const int gain = exchange_gain(later, move); gain > most) {
      capture = move;
      most = gain;
    }
  }
  if (capture.is_null()) return {};
  return {line[0], line[1], capture};
}

}  // namespace

ReasonFinder::ReasonFinder(const ScoredGame& scored, std::span<const Mark> marks,
                           std::uint32_t nodes)
    : scored_(scored), nodes_(nodes) {
  for (std::size_t ply = 0; ply < marks.size(); ++ply) {
    if (confirmed_judgement(scored, ply) == Judgement::None || marks[ply] == Mark::Book) continue;
    Case& error = cases_.emplace_back(Case{ply, marks[ply]});
    error.punishment.moves.assign(1, scored[ply].played);
    error.punishment.sound = 1;
    follow_game(error.punishment, ply + 1);
    append(error.better, scored[ply].recommendation());
    error.better.is_complete = error.better.is_complete || error.better.moves.empty() ||
                               scored[ply].source == Source::Verifier;
    if (nodes > 0 && error.mark != Mark::None && !error.better.mates && !error.better.is_complete)
      error.plain.moves = plain_line(scored[ply].position, error.better.moves);
    if (error.plain.moves.empty()) look_at(error);
  }
}

void ReasonFinder::append(BestPlay& line, const SearchResult& result) {
  line.moves.resize(line.sound);
  line.moves.insert(line.moves.end(), result.line.moves.begin(),
                    result.line.moves.begin() + result.line.length);
  line.moves.resize(std::min(line.moves.size(), kLongestLine));
  line.mates = is_mate(result.score);
  line.is_complete = result.line.length == 0 ||
                     (line.mates && result.line.length >= kMate - magnitude(result.score));
  line.sound = lesser(line.sound + greater(result.depth - kUnsoundDepth, 2),
                      static_cast<int>(line.moves.size()));
}

/// While the game goes on with best play, the searches of its later positions know the sequel.
void ReasonFinder::follow_game(BestPlay& line, std::size_t ply) const {
  for (; ply + 1 < scored_.size() && line.moves.size() <= kSoundPlies; ++ply) {
    const Ply& known = scored_[ply];
    const Ply& next = scored_[ply + 1];
    const SearchResult& own = known.recommendation();
    const bool is_continued = own.line.length > 0 && own.line.moves[0] == known.played &&
                              next.recommendation().depth >= own.depth - 1 && !is_mate(own.score);
    const bool is_improved = -next.recommendation().score >= own.score + kProvedBetter &&
                             -next.score >= own.score + kProvedBetter && !is_win(own.score);
    if (known.played.is_null() || next.recommendation().line.length == 0 ||
        (!is_continued && !is_improved))
      break;
    line.moves.push_back(known.played);
    ++line.sound;
  }
  const Ply& last = scored_[ply];
  line.is_glance = line.sound == 1 && last.recommendation().nodes < nodes_ / 2;
  if (last.recommendation().line.length > 0) append(line, last.recommendation());
  line.is_complete = line.is_complete || last.source == Source::Verifier;
}

bool ReasonFinder::needs_more(const Case& error, const BestPlay& line) const {
  if (nodes_ == 0 || error.mark == Mark::None || error.rounds == kMostRounds || line.is_complete)
    return false;
  if (line.sound <= 1) return true;
  if (error.outlook.is_settled || line.sound > kSoundPlies) return false;
  // An inaccuracy is seldom about material, but a claim that it is must hold.
  return error.mark != Mark::Inaccuracy || error.outlook.claims_material;
}

void ReasonFinder::ask_for_more(Batch& batch, Case& error) const {
  const auto nodes = static_cast<std::uint32_t>(nodes_ * kShare / 100);
  for (BestPlay* const line : {&error.punishment, &error.better}) {
    if (!needs_more(error, *line)) continue;
    const bool starts_over =
        std::exchange(line->is_glance, false) && error.mark != Mark::Inaccuracy;
    if (starts_over) line->sound = 1;
    const std::vector<Move> detour(line->moves.begin(), line->moves.begin() + line->sound);
    line->request = add_single_search(
        batch, scored_, {error.ply, detour, RootMoves::All, Move{}, starts_over ? nodes_ : nodes});
  }
}

void ReasonFinder::ask_for_others(Batch& batch, Case& error) const {
  if (nodes_ == 0 || error.mark == Mark::None) return;
  const auto nodes = static_cast<std::uint32_t>(nodes_ * kOtherShare / 100);
  const std::vector<Move>& punishment = error.punishment.moves;
  if (error.reason->awaits_other_reply) {
    error.punishment.request = add_single_search(
        batch, scored_, {error.ply, {punishment[0]}, RootMoves::AllBut, punishment[1], nodes});
  }
  if (error.reason->awaits_other_move) {
    error.better.request = add_single_search(
        batch, scored_, {error.ply, {}, RootMoves::AllBut, error.better.moves[0], nodes});
  }
}

void ReasonFinder::ask(Batch& batch) {
  for (Case& error : cases_) {
    if (error.plain.moves.empty()) {
      error.reason ? ask_for_others(batch, error) : ask_for_more(batch, error);
    } else {
      error.plain.request = add_single_search(
          batch, scored_, {error.ply, error.plain.moves, RootMoves::All, Move{}, nodes_});
    }
  }
}

void ReasonFinder::weigh_plain_line(Case& error, const SearchResult& result) const {
  BestPlay plain = std::exchange(error.plain, {});
  if (fall_between(scored_[error.ply].score, -result.score) < kPlainLineLoss) {
    plain.request.reset();
    plain.sound = static_cast<int>(plain.moves.size());
    append(plain, result);
    error.better = std::move(plain);
  }
  look_at(error);
}

void ReasonFinder::receive(std::span<const SearchResult> results) {
  for (Case& error : cases_) {
    if (error.plain.request) {
      nodes_spent_ += results[*error.plain.request].nodes;
      weigh_plain_line(error, results[*error.plain.request]);
    }
    if (!error.punishment.request && !error.better.request) continue;
    for (BestPlay* const line : {&error.punishment, &error.better}) {
      if (!line->request) continue;
      const SearchResult& result = results[*std::exchange(line->request, std::nullopt)];
      nodes_spent_ += result.nodes;
      if (!error.reason) {
        append(*line, result);
      } else {
        // A reply that is forced tells nothing about the error.
        const Score reply = result.line.length > 0 ? result.score : scored_[error.ply + 1].score;
        line->after_other = line == &error.better ? result.score : -reply;
      }
    }
    if (!error.reason) ++error.rounds;
    look_at(error);
  }
}

Error ReasonFinder::lines_of(const Case& error) const {
  const Ply& before = scored_[error.ply];
  Error lines{
      .punishment = {before.position, before.played, std::span(error.punishment.moves).subspan(1)},
      .better = {before.position, Move{}, error.better.moves},
      .before = before.score,
      .after = -scored_[error.ply + 1].score,
      .punishment_mates = error.punishment.mates,
      .better_mates = error.better.mates,
      .after_other_reply = error.punishment.after_other,
      .after_other_move = error.better.after_other,
      .is_in_opening = error.ply < kOpeningPlies && scored_[0].position == Position::start()};
  if (error.ply > 0) {
    const Ply& last = scored_[error.ply - 1];
    if (!last.played.is_null() && last.position.is_capture(last.played))
      lines.last_capture = last.played.to();
  }
  const auto reach = static_cast<std::size_t>(before.position.halfmove_clock());
  for (std::size_t ply = error.ply - std::min(error.ply, reach); ply < error.ply; ++ply)
    lines.history.push_back(scored_[ply].position.key());
  return lines;
}

void ReasonFinder::look_at(Case& error) const {
  const Error lines = lines_of(error);
  const auto goes_on = [&] {
    return !error.reason &&
           (needs_more(error, error.punishment) || needs_more(error, error.better));
  };
  // The outlook matters only where the least hopeful one would lead to another search.
  error.outlook = {.is_settled = false, .claims_material = true};
  if (goes_on()) error.outlook = outlook_of(lines);
  if (!goes_on()) error.reason = find_reason(lines);
}

void ReasonFinder::add_to(GameNotes& notes) const {
  notes.nodes += nodes_spent_;
  for (const Case& error : cases_) {
    MoveNote& note = notes.moves[error.ply];
    const Reason& reason = error.reason.value();
    if (const std::vector<LineMotif> motifs = reason.motifs(); !motifs.empty()) {
      note.facts.motif = motifs.front().motif;
      note.facts.is_missed = motifs.front().is_missed;
      note.facts.other_motifs.assign(motifs.begin() + 1, motifs.end());
    }
    if (error.mark == Mark::None) continue;
    note.reason = words_for(reason, lines_of(error));
    note.better_line = error.better.moves;
    note.better_line.resize(std::min<std::size_t>(note.better_line.size(), Line::kMaxPlies));
    const std::span punishment = std::span(error.punishment.moves).subspan(1);
    const std::size_t plies = std::min<std::size_t>(reason.punishment_plies(), punishment.size());
    note.punishment.assign(punishment.begin(), punishment.begin() + plies);
  }
}

}  // namespace warpmate
