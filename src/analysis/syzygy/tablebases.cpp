#include "analysis/syzygy/tablebases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "engine/found_moves.hpp"
#include "warpmate/chess/endings.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {
namespace {

constexpr int kTableLinePlies = 7;

/// A WDL table speaks of a halfmove clock of 0. With fewer plies left than the longest win needs,
/// a win is in doubt, and the more so the fewer there are.
int percent_in_time(const Position& before, const Position& after) {
  if (before.halfmove_clock() >= kFiftyMovePlies) return 0;
  if (before.halfmove_clock() == 0 || !has_legal_move(after)) return 100;
  const int men = count_bits(after.occupied());
  const int longest = men <= 3 ? 34 : men == 4 ? 68 : kFiftyMovePlies;
  return lesser(100, 100 * (kFiftyMovePlies - after.halfmove_clock()) / longest);
}

/// The winner hurries, and the loser holds out.
bool is_worse(const TableMove& one, const TableMove& other) {
  if (one.result != other.result) return one.result < other.result;
  if (one.percent != other.percent)
    return (one.percent < other.percent) == (one.result == TableResult::Win);
  return one.result == TableResult::Win ? one.plies > other.plies : one.plies < other.plies;
}

Score score_within(TableResult result, Score score) {
  if (result == TableResult::Draw) return kDraw;
  return result == TableResult::Win ? greater(score, +kTableWin) : lesser(score, -kTableWin);
}

/// For a win or a loss that is in doubt. Only the search can settle it, by a mate or by reaching
/// the fifty-move rule. Otherwise the score shrinks a little with each ply, so no move is blamed.
Score score_in_doubt(const Position& position, const TableMove& best, const SearchResult& found) {
  const int sign = static_cast<int>(best.result);
  if (is_win(sign * found.score)) return found.score;
  const bool reaches_rule = position.halfmove_clock() + found.depth >= kFiftyMovePlies;
  return found.score == kDraw && reaches_rule ? kDraw : sign * kTableWin * best.percent / 100;
}

class CorrectedPlan final : public SearchPlan {
 public:
  CorrectedPlan(std::unique_ptr<SearchPlan> plan, const Tablebases& tablebases)
      : plan_(std::move(plan)), tablebases_(tablebases) {}

  Round ask() override {
    Round round = plan_->ask();
    requests_.assign(round.batch.requests().begin(), round.batch.requests().end());
    return round;
  }

  void receive(std::span<const SearchResult> found) override {
    std::vector<SearchResult> results(found.begin(), found.end());
    FoundMoves earlier{};
    for (std::size_t i = 0; i < requests_.size(); ++i) {
      earlier.begin(requests_[i], i > 0 ? results[i - 1].line.moves[0] : Move{});
      const auto wanted = [&](Move move) { return earlier.allows(requests_[i], move); };
      tablebases_.correct(requests_[i].position, wanted, results[i]);
    }
    plan_->receive(results);
  }

 private:
  std::unique_ptr<SearchPlan> plan_;
  const Tablebases& tablebases_;
  std::vector<SearchRequest> requests_;
};

}  // namespace

Tablebases::Tablebases(const std::string& folders)
    : files_(checked_table_files(folders)), fathom_(folders, files_) {
  if (men() > 0) return;
  throw std::runtime_error(
      fmt::format("{} holds no Syzygy tables, such as KQvK.rtbw; name the folders that do, with "
                  "colons between them",
                  folders));
}

std::string Tablebases::description() const {
  return fmt::format("{} men, {} files", men(), files_.size());
}

std::vector<TableMove> Tablebases::known_moves(const Position& position) const {
  std::vector<TableMove> moves = fathom_.probe_moves(position);
  if (!moves.empty() || count_bits(position.occupied()) > men() + 1) return moves;
  for (const Move move : MoveList(position)) {
    const Position after = position.after(move);
    const std::optional<TableResult> reply = fathom_.probe(after);
    if (!reply) continue;
    const int percent = percent_in_time(position, after);
    const bool is_drawn = *reply == TableResult::Draw || percent == 0;
    moves.push_back(is_drawn ? TableMove{move, TableResult::Draw, 0}
                             : TableMove{move, opposite(*reply), 0, percent});
  }
  return moves;
}

/// Any of many moves may keep a draw, so only a win goes on beyond its first.
Line Tablebases::line_from(const Position& position, TableMove first) const {
  Line line{{first.move}, 1};
  for (Position at = position.after(first.move);
       first.result == TableResult::Win && line.length < kTableLinePlies;) {
    const std::vector<TableMove> moves = fathom_.probe_moves(at);
    if (moves.empty()) break;
    const Move move = std::ranges::max(moves, is_worse).move;
    line.moves[line.length++] = move;
    at = at.after(move);
  }
  return line;
}

void Tablebases::cut_at_first_error(Position position, Line& line) const {
  position = position.after(line.moves[0]);
  std::optional<TableResult> expected = fathom_.probe(position);
  Line sound{{line.moves[0]}, 1};
  for (; expected && sound.length < line.length; ++sound.length) {
    position = position.after(line.moves[sound.length]);
    expected = opposite(*expected);
    if (fathom_.probe(position) != expected) break;
    sound.moves[sound.length] = line.moves[sound.length];
  }
  line = sound;
}

void Tablebases::correct(const Position& position, const std::function<bool(Move)>& wanted,
                         SearchResult& result) const {
  std::vector<TableMove> moves = known_moves(position);
  std::erase_if(moves, [&](const TableMove& known) { return !wanted(known.move); });
  if (moves.empty()) return;
  const TableMove best = std::ranges::max(moves, is_worse);
  const bool is_exact = std::ssize(moves) == std::ranges::count_if(MoveList(position), wanted);
  if (!is_exact &&
      (best.result == TableResult::Loss || score_within(best.result, kDraw) <= result.score))
    return;

  const auto own = std::ranges::find(moves, result.line.moves[0], &TableMove::move);
  const bool holds = own != moves.end() && own->result == best.result;
  // Without a mate in sight, slower moves could go round in circles. DTZ may be rounded by a ply.
  const bool is_slow = holds && best.result == TableResult::Win && !is_win(result.score) &&
                       (own->plies > best.plies + 1 || own->percent < best.percent);
  result.score = best.percent < 100 ? score_in_doubt(position, best, result)
                                    : score_within(best.result, holds ? result.score : kDraw);
  if (holds && !is_slow) {
    cut_at_first_error(position, result.line);
  } else {
    result.line = line_from(position, best);
  }
  result.earlier_score = result.score;
}

Score Tablebases::corrected(const Position& position, Score score) const {
  SearchResult result{};
  result.score = score;
  correct(position, [](Move /*move*/) { return true; }, result);
  return result.score;
}

std::unique_ptr<const Tablebases> open_tablebases(const std::string& folders) {
  return folders.empty() ? nullptr : std::make_unique<const Tablebases>(folders);
}

std::unique_ptr<SearchPlan> with_tablebases(std::unique_ptr<SearchPlan> plan,
                                            const Tablebases* tablebases) {
  if (tablebases == nullptr) return plan;
  return std::make_unique<CorrectedPlan>(std::move(plan), *tablebases);
}

}  // namespace warpmate
