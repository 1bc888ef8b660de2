#include "openings/tree.hpp"

#include <gtest/gtest.h>

#include <sstream>

#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

Position add(OpeningTree& tree, const std::string& line) {
  std::istringstream words(line);
  std::vector<Move> moves;
  Position position = Position::start();
  for (std::string word; words >> word;)
    position = position.after(moves.emplace_back(parse_san(word, position).move));
  tree.add({.start = Position::start(), .moves = moves});
  return position;
}

TEST(OpeningTree, JoinsTranspositionsUnderTheShortestWay) {
  OpeningTree tree;
  add(tree, "e3 e6 e4 e5 Nf3");
  add(tree, "e4 e5 Nf3");
  add(tree, "e4 e5 f4");
  tree.close();
  std::vector<std::string> found;
  tree.walk([&](const Position& position, std::span<const TreeMove> moves) {
    if (to_san(position, moves.front().move) != "Nf3") return;
    found.push_back(to_fen(position));
    EXPECT_EQ(moves.size(), 2U);
    EXPECT_EQ(moves.front().games, 2U);
  });
  EXPECT_EQ(found, std::vector<std::string>{
                       "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"});
}

TEST(OpeningTree, CountsAGameOnceForAMoveThatItRepeats) {
  OpeningTree tree;
  add(tree, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4");
  tree.close();
  const std::vector<TreeMove> moves = tree.moves_from(Position::start());
  ASSERT_EQ(moves.size(), 2U);
  EXPECT_EQ(moves.front().games, 1U);
}

TEST(OpeningTree, StopsAtItsLimit) {
  OpeningTree tree(6);
  add(tree, "e4 e5 Nf3 Nc6");
  add(tree, "e4 e5 Nf3 Nc6");
  EXPECT_THROW(add(tree, "d4"), TreeFull);
}

}  // namespace
}  // namespace warpmate
