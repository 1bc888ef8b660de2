#include "evals.hpp"

#include <algorithm>
#include <cmath>

#include "backend/cpu.hpp"
#include "engine/loaded_networks.hpp"
#include "warpmate/analysis/judgement.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate::book {
namespace {

/// Above this frequency a budget grows with its square root, up to so many times.
constexpr double kRareFrequency = 500;
constexpr double kMostGrowth = 64;
/// Neighbours in the tree share a hash table, so that a search finds those of its sequels there.
constexpr std::size_t kUnitPositions = 16;
constexpr std::uint64_t kBatchNodes = 60'000'000;
/// In percent: the share of the iteration before the last in a search's score, which swings
/// between odd and even depths, and that of the following entries in an entry's score.
constexpr int kEarlierShare = 30;
constexpr int kFollowingShare = 70;

std::uint32_t budget_of(const BookEntry& entry, std::uint32_t nodes) {
  const double growth = std::clamp(std::sqrt(entry.frequency / kRareFrequency), 1.0, kMostGrowth);
  return static_cast<std::uint32_t>(std::min<double>(nodes * growth, kMaxNodes / 4.0));
}

Score blend(Score score, Score other, int share) {
  return is_mate(score) || is_mate(other) ? score : score + (other - score) * share / 100;
}

/// An iteration takes about as long as all before it, so these limits spend the budget on average.
SearchRequest request_for(const Node& node, std::uint32_t nodes) {
  const std::uint32_t budget = budget_of(*node.entry, nodes);
  return {.position = node.position, .nodes = 4 * budget, .soft_nodes = budget * 7 / 10};
}

/// Searches as many from the front as make a batch, and returns their number.
std::size_t search_batch(std::span<Node* const> waiting, std::uint32_t nodes, Backend& backend) {
  Batch batch;
  for (std::uint64_t planned = 0;
       batch.requests().size() < waiting.size() && planned < kBatchNodes;) {
    std::vector<SearchRequest> unit;
    for (std::size_t i = batch.requests().size();
         i < waiting.size() && unit.size() < kUnitPositions;) {
      unit.push_back(request_for(*waiting[i++], nodes));
      planned += unit.back().soft_nodes;
    }
    batch.add_unit(unit);
  }
  const std::vector<SearchResult> results = backend.search(batch, {});
  for (std::size_t i = 0; i < results.size(); ++i) {
    const SearchResult& result = results[i];
    BookEntry& entry = *waiting[i]->entry;
    // A search that ends early has seen a mate, and is as good as a full one.
    entry.nodes = std::max(result.nodes, batch.requests()[i].soft_nodes + 1);
    entry.depth = result.depth;
    entry.searched_score = blend(result.score, result.earlier_score, kEarlierShare);
    entry.line = result.line;
    entry.is_stale = false;
  }
  return results.size();
}

const BookEntry* searched_entry(Tree& tree, const Position& position) {
  const Node* const node = tree.find(position);
  return node != nullptr && node->entry && node->entry->nodes > 0 ? &*node->entry : nullptr;
}

struct Choices {
  BookEntry* entry;
  std::vector<std::pair<Move, const BookEntry*>> moves{};  // that lead to entries
};

/// The search's own move stands for all that lead out of the book.
void choose_best(const Choices& choices) {
  BookEntry& entry = *choices.entry;
  entry.best = entry.line.moves[0];
  if (is_mate(entry.searched_score)) return;
  const bool stays =
      std::ranges::count(choices.moves, entry.best, &std::pair<Move, const BookEntry*>::first) > 0;
  Score best = stays ? -kInfinite : entry.searched_score;
  for (const auto& [move, next] : choices.moves) {
    if (const Score score = further(-next->score, 1); score > best) {
      best = score;
      entry.best = move;
    }
  }
  entry.score = is_win(best) ? best : blend(entry.searched_score, best, kFollowingShare);
}

bool is_sound(Tree& tree, const Position& position, Move move) {
  const BookEntry* const before = searched_entry(tree, position);
  const BookEntry* const after = searched_entry(tree, position.after(move));
  const Color mover = position.side_to_move();
  return before != nullptr && after != nullptr &&
         judge(Eval::from_score(before->score, mover),
               Eval::from_score(after->score, opponent(mover)), mover) <= Judgement::Inaccuracy;
}

}  // namespace

void search(Tree& tree, std::uint32_t nodes,
            const std::function<void(std::size_t, std::size_t)>& on_progress) {
  std::vector<Node*> waiting = tree.entries();
  std::erase_if(waiting, [&](const Node* node) {
    return !node->entry->is_stale && node->entry->nodes > budget_of(*node->entry, nodes) / 2;
  });
  const auto backend = make_cpu_backend(embedded_networks(), {.threads = available_cores()});
  for (std::size_t done = 0; done < waiting.size();) {
    done += search_batch(std::span(waiting).subspan(done), nodes, *backend);
    on_progress(done, waiting.size());
  }
}

void back_up(Tree& tree) {
  std::vector<Choices> all;
  for (Node* const node : tree.entries()) {
    node->entry->score = node->entry->searched_score;
    if (node->entry->nodes == 0) continue;
    Choices& choices = all.emplace_back(Choices{&*node->entry});
    for (const Move move : MoveList(node->position)) {
      if (const BookEntry* const next = searched_entry(tree, node->position.after(move)))
        choices.moves.emplace_back(move, next);
    }
  }
  // Transpositions and retreats leave no order in which one pass would do.
  for (int pass = 0; pass < BookRecord::kMaxPly; ++pass) std::ranges::for_each(all, choose_best);
  tree.for_each_move([&](const Position& position, BookMove& move) {
    move.is_theory = move.is_established || move.offers_gambit ||
                     (move.is_named && is_sound(tree, position, move.move));
  });
}

}  // namespace warpmate::book
