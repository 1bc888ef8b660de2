#include "tree.hpp"

#include <algorithm>
#include <deque>
#include <functional>

#include "engine/loaded_networks.hpp"
#include "engine/version.hpp"

namespace warpmate::book {
namespace {

/// The book has room for the large network's name only.
BookOrigin this_program() {
  const std::string both = default_networks(/*with_large=*/true).id;
  return {kSearchVersion, both.substr(0, both.find('+'))};
}

}  // namespace

BookMove& Node::move(Move wanted) {
  const auto bits = [](const BookMove& known) { return known.move.bits(); };
  const auto place = std::ranges::lower_bound(moves, wanted.bits(), {}, bits);
  return place != moves.end() && place->move == wanted ? *place : *moves.insert(place, {wanted});
}

Tree::Tree() { nodes_.emplace(Position::start().key(), Node{Position::start()}); }

Tree::Tree(const EvalBookFile& file) : Tree() {
  const bool is_stale = file.origin() != this_program();
  file.for_each_record([&](const BookRecord& record, const Position& before, const Position& after,
                           std::size_t /*offset*/) {
    if (record.ply > 0) add_move(before, record.move.move) = record.move;
    if (!record.entry) return;
    BookEntry& entry = find(after)->entry.emplace(*record.entry);
    entry.is_stale = entry.is_stale || is_stale;
  });
}

Node* Tree::find(const Position& position) {
  const auto found = nodes_.find(position.key());
  return found != nodes_.end() ? &found->second : nullptr;
}

BookMove& Tree::add_move(const Position& from, Move move) {
  Position after = from.after(move);
  // An entry must not depend on the way that led to it.
  after.set_counters(0, 1);
  nodes_.try_emplace(after.key(), Node{after});
  return find(from)->move(move);
}

template <typename Enter, typename Leave>
void Tree::walk(Enter enter, Leave leave) {
  Node* const root = find(Position::start());
  std::unordered_map<const Node*, const Node*> parents{{root, nullptr}};
  for (std::deque queue{root}; !queue.empty(); queue.pop_front()) {
    for (const BookMove& move : queue.front()->moves) {
      Node* const next = find(queue.front()->position.after(move.move));
      if (parents.emplace(next, queue.front()).second) queue.push_back(next);
    }
  }
  const std::function<void(Node&, int)> descend = [&](Node& node, int ply) {
    for (const BookMove& move : node.moves) {
      Node* const next = find(node.position.after(move.move));
      const bool is_first = parents[next] == &node;
      enter(move, ply + 1, is_first ? next : nullptr);
      if (is_first) descend(*next, ply + 1);
    }
    leave(node);
  };
  enter(BookMove{}, 0, root);
  descend(*root, 0);
}

std::vector<Node*> Tree::entries() {
  std::vector<Node*> list;
  const auto leave = [&](Node& node) {
    if (node.entry) list.push_back(&node);
  };
  walk([](auto&&...) {}, leave);
  return list;
}

std::string Tree::bytes() {
  std::vector<BookRecord> records;
  const auto enter = [&](const BookMove& move, int ply, const Node* node) {
    records.push_back({ply, move, node != nullptr ? node->entry : std::nullopt});
  };
  walk(enter, [](Node&) {});
  return write_book(this_program(), records);
}

}  // namespace warpmate::book
