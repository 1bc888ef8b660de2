// A book while it is being built: positions, and the moves between them.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/eval_book/file.hpp"

namespace warpmate::book {

struct Node {
  Position position;
  std::vector<BookMove> moves{};
  std::optional<BookEntry> entry{};

  /// Adds the move if it is new.
  BookMove& move(Move wanted);
};

/// Every position can be reached from the start position by the tree's moves.
class Tree {
 public:
  /// The start position alone.
  Tree();
  /// Entries that another search or network made are marked as stale.
  explicit Tree(const EvalBookFile& file);

  Node* find(const Position& position);
  /// `from` must be in the tree.
  BookMove& add_move(const Position& from, Move move);
  /// Those that have an entry, each after the positions that follow it.
  std::vector<Node*> entries();
  /// Calls `visit(position, move)`, in no particular order.
  template <typename Visit>
  void for_each_move(Visit visit) {
    for (auto& [key, node] : nodes_) {
      for (BookMove& move : node.moves) visit(node.position, move);
    }
  }

  /// As a book of this program's search and network.
  std::string bytes();

 private:
  /// Calls `enter(move, ply, node)` for each move, depth first. `node` is null unless that is the
  /// first of the shortest ways to its position, and then `leave(node)` follows its moves.
  template <typename Enter, typename Leave>
  void walk(Enter enter, Leave leave);

  std::unordered_map<Key, Node> nodes_;
};

}  // namespace warpmate::book
