#include "warpmate/analysis/assessment.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/assess_moves.hpp"
#include "base/processor.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

/// How far the two armies have run into each other, in a block of four squares.
int mixedness(int white, int black, int y) {
  const auto only_if = [](bool holds, int value) { return holds ? value : 0; };
  const std::array<std::array<int, 5>, 5> table{{
      {0, 1 + y, only_if(y < 6, 8 - y), only_if(y < 7, 10 - y), only_if(y < 7, 10 - y)},
      {9 - y, 5 + magnitude(4 - y), 11 - y, 12 - y},
      {only_if(y > 2, y), 3 + y, 7},
      {only_if(y > 1, 2 + y), 4 + y},
      {only_if(y > 1, 2 + y)},
  }};
  return table[white][black];
}

int mixedness(const Position& position) {
  // By rank, and by the white and the black men of the block as four bits each.
  static const auto table = [] {
    std::array<std::array<std::uint8_t, 256>, 7> scores{};
    for (int rank = 0; rank < 7; ++rank) {
      for (std::uint32_t men = 0; men < 256; ++men) {
        scores[rank][men] = static_cast<std::uint8_t>(
            mixedness(count_bits(men & 0x33), count_bits(men & 0xCC), rank + 1));
      }
    }
    return scores;
  }();
  int sum = 0;
  for (int rank = 0; rank < 7; ++rank) {
    for (int file = 0; file < 7; ++file) {
      const int corner = Square(file, rank).index();
      const Bitboard men = (position.men(Color::White) >> corner & 0x303) |
                           (position.men(Color::Black) >> corner & 0x303) << 2;
      sum += table[rank][(men | men >> 4) & 0xFF];
    }
  }
  return sum;
}

Phase phase_after(Phase before, const Position& position) {
  const int pieces = count_bits(position.occupied() & ~position.pawns() & ~position.kings());
  if (before == Phase::Endgame || pieces <= 6) return Phase::Endgame;
  const auto has_left_home = [&](Color color) {
    return count_bits(position.men(color) & rank_squares(back_rank(color))) < 4;
  };
  const bool is_open = before == Phase::Middlegame || pieces <= 10 || has_left_home(Color::White) ||
                       has_left_home(Color::Black) || mixedness(position) > 150;
  return is_open ? Phase::Middlegame : Phase::Opening;
}

/// A move weighs as much as the Win% around it varies. `wins` starts before the first move.
double weight_of(std::span<const double> wins, std::size_t ply) {
  const std::size_t size =
      std::min(std::clamp<std::size_t>((wins.size() - 1) / 10, 2, 8), wins.size());
  const std::span window = wins.subspan(std::max(ply + 2, size) - size, size);
  const double share = 1 / static_cast<double>(size);
  double mean = 0;
  for (const double win : window) mean += win;
  mean *= share;
  double variance = 0;
  for (const double win : window) variance += (win - mean) * (win - mean);
  variance *= share;
  return std::clamp(std::sqrt(variance), 0.5, 12.0);
}

class Tally {
 public:
  void add(const MoveCost& cost, double weight) {
    ++sums_.moves;
    sums_.centipawns += cost.centipawns;
    sums_.inaccuracies += cost.judgement == Judgement::Inaccuracy ? 1 : 0;
    sums_.mistakes += cost.judgement == Judgement::Mistake ? 1 : 0;
    sums_.blunders += cost.judgement == Judgement::Blunder ? 1 : 0;
    weighted_ += weight * cost.accuracy;
    weights_ += weight;
    inverses_ += 1 / std::max(cost.accuracy, 1.0);
  }

  [[nodiscard]] Performance result() const {
    Performance sums = sums_;
    if (sums.moves == 0) return sums;
    sums.games = 1;
    sums.accuracy =
        std::lround(500 * (weighted_ / weights_ + static_cast<double>(sums.moves) / inverses_));
    return sums;
  }

 private:
  Performance sums_;
  double weighted_ = 0, weights_ = 0, inverses_ = 0;
};

void rate_players(GameAssessment& assessment, std::span<AssessedMove* const> moves,
                  std::span<const double> wins) {
  std::array<std::array<Tally, std::tuple_size_v<Performances>>, 2> tallies;
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    const AssessedMove& move = *moves[ply];
    if (!move.cost) continue;
    const double weight = weight_of(wins, ply);
    auto& own = tallies[index_of(move.before.side_to_move())];
    own.front().add(*move.cost, weight);
    own[1 + static_cast<std::size_t>(move.phase)].add(*move.cost, weight);
  }
  for (std::size_t side = 0; side < 2; ++side) {
    std::ranges::transform(tallies[side], assessment.players[side].begin(), &Tally::result);
  }
}

std::optional<int> turning_ply(std::span<AssessedMove* const> moves, std::span<const double> wins) {
  constexpr double kWinning = 65;
  const auto leader = [](double win) {
    return win >= kWinning ? 1 : win <= 100 - kWinning ? -1 : 0;
  };
  std::optional<int> found;
  double largest = 0;
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    const std::optional<MoveCost>& cost = moves[ply]->cost;
    if (!cost || cost->judgement == Judgement::None || cost->win_percent <= largest ||
        leader(wins[ply]) == leader(wins[ply + 1]))
      continue;
    largest = cost->win_percent;
    found = ply + 1;
  }
  return found;
}

GameAssessment assess_line(const ReplayedLine& line) {
  const std::size_t plies = line.moves.size();
  const auto position_at = [&](std::size_t ply) -> const Position& {
    return ply < plies ? line.moves[ply]->before : line.end;
  };
  GameAssessment assessment;
  std::optional<Eval> before =
      position_at(0) == Position::start() ? kStartPositionEval : line.start_eval;
  // Where an eval is missing, the one before stands in for it. It ends with the last that is known.
  std::vector<double> wins;
  wins.reserve(plies + 1);
  wins.push_back(before ? win_percent(*before) : 50);
  std::vector<Key> keys;
  keys.reserve(plies);
  DrawClaims claims{.after = can_claim_draw(position_at(0), keys)};
  Phase phase = Phase::Opening;
  for (std::size_t ply = 0;; ++ply) {
    const Phase earlier = std::exchange(phase, phase_after(phase, position_at(ply)));
    if (phase != earlier)
      (phase == Phase::Endgame ? assessment.endgame_ply : assessment.middlegame_ply) = ply;
    if (ply == plies) break;
    AssessedMove& move = *line.moves[ply];
    move.phase = phase;
    keys.push_back(move.before.key());
    claims = {claims.after, can_claim_draw(position_at(ply + 1), keys)};
    if (move.eval) {
      wins.resize(ply + 1, wins.back());
      wins.push_back(win_percent(*move.eval));
      if (before && !line.played[ply].is_null() && !std::ranges::binary_search(line.unjudged, ply))
        move.cost = cost_of_move(move.before, *before, *move.eval, claims);
    }
    before = move.eval;
  }
  rate_players(assessment, line.moves, wins);
  assessment.turning_ply = turning_ply(line.moves, wins);
  return assessment;
}

}  // namespace

Performance& Performance::operator+=(const Performance& other) {
  moves += other.moves;
  centipawns += other.centipawns;
  inaccuracies += other.inaccuracies;
  mistakes += other.mistakes;
  blunders += other.blunders;
  games += other.games;
  accuracy += other.accuracy;
  return *this;
}

std::optional<double> Performance::mean_accuracy() const {
  if (games == 0) return std::nullopt;
  return static_cast<double>(accuracy) / 1000 / static_cast<double>(games);
}

std::optional<double> Performance::acpl() const {
  if (moves == 0) return std::nullopt;
  return static_cast<double>(centipawns) / static_cast<double>(moves);
}

GameAssessment assess_moves(const ReplayedLine& line) {
  return with_bit_instructions([&] { return assess_line(line); });
}

GameAssessment assess(const MainLine& game) {
  const auto given = [&](std::size_t ply) {
    return ply < game.evals.size() ? game.evals[ply] : std::nullopt;
  };
  std::vector<AssessedMove> moves;
  std::vector<AssessedMove*> places;
  moves.reserve(game.moves.size());
  places.reserve(game.moves.size());
  Position position = game.start;
  for (const Move move : game.moves) {
    places.push_back(&moves.emplace_back(AssessedMove{position, {}, given(moves.size() + 1), {}}));
    position = play(position, move);
  }
  if (!moves.empty() && check_mark_of(position) == CheckMark::Mate) moves.back().eval.reset();
  GameAssessment assessment = assess_moves({places, game.moves, position, given(0), game.unjudged});
  assessment.moves = std::move(moves);
  return assessment;
}

}  // namespace warpmate
