#include "walker.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "engine/ordering.hpp"
#include "warpmate/chess/endings.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate::train {
namespace {

constexpr int kOpeningPlies = 8;
constexpr int kEndingMen = 12;
constexpr int kMostPliesOfGame = 3;
/// A move that the teacher thinks worse than the walk tolerates is taken back, as in a search.
constexpr int kLeastTolerance = 20;
constexpr int kToleranceRange = 160;
/// A walk ends at a lead of some size in this range, since errors there hardly change the Win%.
constexpr int kLeastLastLead = 300;
constexpr int kLastLeadRange = 1100;
/// A shorter walk is not worth its room.
constexpr int kLeastScores = 6;
/// A move that leaves something to be taken is drawn again, except at one ply in so many.
constexpr int kPliesPerOversight = 16;
constexpr int kRedraws = 6;
/// In pawns. Few walks start from such a lead, since an error there hardly changes the Win%.
constexpr int kLargeLead = 4;
constexpr std::size_t kGamesForWeights = 20'000;
constexpr int kKindsOfMove = 4 * 2 * Placement::kCount * Square::kCount / 2;

/// By the number of men, whether it captures, the man, and its squares as White would see them.
int kind_of(const Position& position, Move move) {
  const int flip = position.side_to_move() == Color::White ? 0 : 56;
  const int stage = (count_bits(position.occupied()) - 1) / 8;
  const int man = (2 * stage + (contains(position.theirs(), move.to()) ? 1 : 0)) * 6 +
                  index_of(position.type_on(move.from())) - 1;
  return (man * Square::kCount + (move.from().index() ^ flip)) * Square::kCount +
         (move.to().index() ^ flip);
}

/// The most that a capture or promotion takes, in pawns, of those that win something in the end.
int biggest_win(const Position& position, Move& best) {
  int most = 0;
  MoveGenerator(Solo{}, position, MoveKinds::Noisy).generate([&](int /*index*/, Move move) {
    const int gain = material_gain(position, move);
    const PieceType stake =
        move.is_promotion() ? move.promoted_to() : position.type_on(move.from());
    if (gain > most && !loses_exchange(position, move, gain - 1, material_value(stake))) {
      most = gain;
      best = move;
    }
  });
  return most;
}

/// How often a walk should start from the position, where 4 is usual.
int quarter_starts(const Position& position, std::uint32_t ply) {
  int lead = 0;
  for (Bitboard men = position.occupied(); men != 0;) {
    const Piece piece = position.piece_on(pop_square(men));
    lead += material_value(piece.type()) * (piece.color() == Color::White ? 1 : -1);
  }
  if (magnitude(lead) >= kLargeLead || ply < kOpeningPlies) return 2;
  return count_bits(position.occupied()) <= kEndingMen ? 6 : 4;
}

std::vector<std::uint16_t> learn_weights(std::span<const Game> games) {
  std::vector<float> legal(kKindsOfMove, 30);
  std::vector<float> played(kKindsOfMove, 1);
  for (std::size_t i = 0; i < games.size(); i += 1 + games.size() / kGamesForWeights) {
    Position position = games[i].start;
    for (const Move move : games[i].moves) {
      for (const Move other : MoveList(position)) ++legal[kind_of(position, other)];
      ++played[kind_of(position, move)];
      position = position.after(move);
    }
  }
  std::vector<std::uint16_t> weights(kKindsOfMove);
  for (int i = 0; i < kKindsOfMove; ++i) {
    // A search tries more odd moves than people play.
    weights[i] = static_cast<std::uint16_t>(1 + 10'000 * std::pow(played[i] / legal[i], 0.8F));
  }
  return weights;
}

}  // namespace

bool is_quiet(const Position& position) {
  Move unused{};
  return !is_in_check(position) && biggest_win(position, unused) == 0;
}

Walker::Walker(std::span<const Game> games, int most_men, Teacher& teacher, std::uint64_t seed)
    : games_(games), teacher_(teacher), weights_(learn_weights(games)), random_(seed) {
  for (std::uint32_t game = 0; game < games.size(); ++game) {
    Position position = games[game].start;
    for (std::uint32_t ply = 0; ply < games[game].moves.size(); ++ply) {
      const int quarters = quarter_starts(position, ply) + static_cast<int>(random_.below(4));
      if (count_bits(position.occupied()) <= most_men) {
        starts_.insert(starts_.end(), quarters / 4, {game, ply});
      }
      position = position.after(games[game].moves[ply]);
    }
  }
  if (starts_.empty()) throw std::invalid_argument("the games have no position to start from");
}

Move Walker::choose(const Position& position) {
  const MoveList moves(position);
  if (moves.empty()) return Move{};
  std::array<std::uint32_t, kMaxMoves> totals;
  std::uint32_t total = 0;
  for (int i = 0; i < moves.size(); ++i) totals[i] = total += weights_[kind_of(position, moves[i])];
  for (int redraws = random_.below(kPliesPerOversight) == 0 ? 0 : kRedraws;; --redraws) {
    const std::uint32_t drawn = random_.below(total);
    const Move move = moves[static_cast<int>(std::count_if(
        totals.begin(), totals.begin() + moves.size(), [&](auto sum) { return sum <= drawn; }))];
    Move reply{};
    if (redraws == 0 || biggest_win(position.after(move), reply) <= material_gain(position, move)) {
      return move;
    }
  }
}

Walk Walker::start() {
  const auto [number, first_ply] = starts_[random_.below(starts_.size())];
  const Game& game = games_[number];
  Walk walk{.start = game.start};
  for (std::uint32_t ply = 0; ply < first_ply; ++ply)
    walk.start = walk.start.after(game.moves[ply]);
  const std::size_t followed =
      std::min<std::size_t>(1 + random_.below(kMostPliesOfGame), game.moves.size() - first_ply);
  std::copy_n(game.moves.begin() + first_ply, followed, walk.moves.begin());
  walk.scores.fill(Walk::kNoScore);
  return walk;
}

void Walker::finish(Walk& walk) {
  const int tolerance = kLeastTolerance + static_cast<int>(random_.below(kToleranceRange));
  const int last_lead = kLeastLastLead + static_cast<int>(random_.below(kLastLeadRange));
  // The network must still know that more is better.
  const bool goes_on = random_.below(8) == 0;
  Position position = walk.start;
  std::optional<int> value;  // of the line's last quiet position, for the side now to move
  Move capture{};
  for (int i = 0; i < Walk::kMoves; ++i) {
    Move& move = walk.moves[i];
    if (move.is_null()) move = capture;
    const bool is_chosen = move.is_null();
    if (is_chosen) move = choose(position);
    if (move.is_null()) return;
    const Position next = position.after(move);
    if (has_insufficient_material(next)) return;
    capture = Move{};
    if (biggest_win(next, capture) == 0 && !is_in_check(next)) {
      const int score = walk.scores[i] = walk_score(teacher_.evaluate(next));
      if (is_chosen && value && *value + score > tolerance) {
        walk.side_moves |= 1U << i;
        continue;
      }
      if (magnitude(score) > last_lead && !goes_on) return;
      value = score;
    } else if (value) {
      value = -*value;
    }
    position = next;
  }
}

std::vector<Walk> Walker::take(std::size_t count) {
  std::vector<Walk> walks(count);
  for (Walk& walk : walks) walk = start();
  // The teacher has rows for each king's square. In this order they stay in the cache.
  std::ranges::stable_sort(walks, {}, [](const Walk& walk) { return walk.start.kings(); });
  for (Walk& walk : walks) finish(walk);
  std::erase_if(walks, [](const Walk& walk) {
    return std::ranges::count(walk.scores, Walk::kNoScore) > Walk::kMoves - kLeastScores;
  });
  return walks;
}

}  // namespace warpmate::train
