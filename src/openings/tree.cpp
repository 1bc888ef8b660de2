#include "openings/tree.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>
#include <unordered_set>

namespace warpmate {
namespace {

using pgn::Result;

constexpr double kThousandths = 1000;

std::pair<Key, std::uint32_t> identity_of(const Position& position) {
  const Key planes = scramble(position.plane(0)) + scramble(~position.plane(1)) +
                     scramble(position.plane(2) ^ std::rotl(position.ours(), 1));
  return {position.key(), static_cast<std::uint32_t>(planes >> 32)};
}

std::pair<Key, std::uint32_t> identity_of(const TreeMove& entry) {
  return {entry.key, entry.check};
}

void count(TreeMove& entry, const TreeGame& game, Color mover, std::size_t ply) {
  if (++entry.games == UINT32_MAX) throw std::runtime_error("past the limit of 4 billion games");
  entry.white_wins += game.result == Result::WhiteWins ? 1 : 0;
  entry.draws += game.result == Result::Draw ? 1 : 0;
  entry.black_wins += game.result == Result::BlackWins ? 1 : 0;
  if (const std::optional<int> rating = game.ratings[index_of(mover)]) {
    ++entry.ratings;
    entry.rating_sum += *rating;
  }
  if (ply < game.losses.size() && game.losses[ply]) {
    ++entry.losses;
    entry.loss_sum += std::lround(*game.losses[ply] * kThousandths);
  }
  if (game.year > 0 && (entry.first_year == 0 || *game.year < entry.first_year))
    entry.first_year = static_cast<std::uint16_t>(*game.year);
}

}  // namespace

std::optional<double> TreeMove::mean_rating() const {
  if (ratings == 0) return std::nullopt;
  return static_cast<double>(rating_sum) / ratings;
}

std::optional<double> TreeMove::mean_loss() const {
  if (losses == 0) return std::nullopt;
  return static_cast<double>(loss_sum) / kThousandths / losses;
}

void OpeningTree::add(const TreeGame& game) {
  if (game.moves.empty()) return;
  add_start(game.start);
  counted_.clear();
  Position position = game.start;
  for (std::size_t ply = 0; ply < game.moves.size() && !game.moves[ply].is_null(); ++ply) {
    TreeMove& entry = entry_for(position, game.moves[ply]);
    if (position.halfmove_clock() == 0) counted_.clear();
    if (std::ranges::find(counted_, &entry) == counted_.end()) {
      counted_.push_back(&entry);
      count(entry, game, position.side_to_move(), ply);
    }
    position = position.after(game.moves[ply]);
  }
  if (!game.variations.empty()) add_variations(game);
}

void OpeningTree::add_variations(const TreeGame& game) {
  std::unordered_set<const TreeMove*> counted;
  Position position = game.start;
  for (std::size_t ply = 0; ply < game.moves.size() && !game.moves[ply].is_null(); ++ply) {
    counted.insert(&entry_for(position, game.moves[ply]));
    position = position.after(game.moves[ply]);
  }
  const TreeGame unplayed{game.start, {}};
  for (const auto& [before, move] : game.variations) {
    TreeMove& entry = entry_for(before, move);
    if (counted.insert(&entry).second) count(entry, unplayed, before.side_to_move(), 0);
  }
}

void OpeningTree::add_start(const Position& start) {
  const auto counters = [](const Position& position) {
    return std::pair(position.move_number(), position.halfmove_clock());
  };
  const auto [known, is_new] = starts_.try_emplace(identity_of(start), start);
  if (is_new) require_room();
  if (counters(start) < counters(known->second)) known->second = start;
}

void OpeningTree::require_room() const {
  // A start position takes about as much as two moves.
  if (size() + 2 * starts_.size() > most_moves_) throw TreeFull("the opening tree is full");
}

TreeMove& OpeningTree::entry_for(const Position& position, Move move) {
  const Identity identity = identity_of(position);
  const TreeMove blank{.key = identity.first, .check = identity.second, .move = move};
  TreeMove* const known = growing_.find(blank.hash(), [&](const TreeMove& entry) {
    return identity_of(entry) == identity && entry.move == move;
  });
  if (known != nullptr) return *known;
  TreeMove& added = growing_.add(blank);
  require_room();
  return added;
}

void OpeningTree::close() {
  moves_ = growing_.take_items();
  std::ranges::sort(moves_, {}, [](const TreeMove& entry) {
    return std::tuple(entry.key, entry.check, ~entry.games, entry.move.bits());
  });
}

std::size_t OpeningTree::find(const Position& position) const {
  const Identity identity = identity_of(position);
  const auto first = std::ranges::lower_bound(
      moves_, identity, {}, [](const TreeMove& entry) { return identity_of(entry); });
  const bool is_found = first != moves_.end() && identity_of(*first) == identity;
  return is_found ? first - moves_.begin() : moves_.size();
}

std::vector<TreeMove> OpeningTree::moves_at(std::size_t first) const {
  std::vector<TreeMove> moves;
  for (std::size_t at = first;
       at < moves_.size() && identity_of(moves_[at]) == identity_of(moves_[first]); ++at)
    moves.push_back(moves_[at]);
  return moves;
}

std::vector<TreeMove> OpeningTree::moves_from(const Position& position) const {
  return moves_at(find(position));
}

void OpeningTree::walk(const Visit& visit) const {
  std::vector<bool> is_reached(moves_.size());
  std::deque<std::pair<Position, std::size_t>> waiting;
  const auto reach = [&](const Position& position) {
    const std::size_t first = find(position);
    if (first == moves_.size() || is_reached[first]) return;
    is_reached[first] = true;
    waiting.emplace_back(position, first);
  };
  const auto walk_from = [&](const Position& start) {
    for (reach(start); !waiting.empty(); waiting.pop_front()) {
      const auto& [position, first] = waiting.front();
      const std::vector<TreeMove> moves = moves_at(first);
      visit(position, moves);
      for (const TreeMove& entry : moves) reach(position.after(entry.move));
    }
  };
  walk_from(Position::start());
  for (const auto& [identity, start] : starts_) walk_from(start);
}

}  // namespace warpmate
