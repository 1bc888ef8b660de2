// The search with its assertions on, which the back ends are compiled without.
#include <gtest/gtest.h>

#include <memory>

#include "engine/loaded_networks.hpp"
#include "engine/search.hpp"
#include "support/positions.hpp"

namespace warpmate::testing {
namespace {

/// A type of this file's own, so that the linker cannot choose a search without assertions.
struct CheckedSolo : Solo {};

SearchResult search_in_slices(const Position& position, std::uint32_t slice) {
  const auto state = std::make_unique<SearchState>();
  std::vector<HashEntry> table(1 << HashTable::kMinBits);
  for (bool is_first = true;; is_first = false) {
    Search search(CheckedSolo{}, embedded_networks(), large::evaluate<>, *state);
    search.use_table({table.data(), HashTable::kMinBits});
    if (is_first) {
      search.forget();
      search.start({.position = position, .nodes = 2000}, nullptr);
    }
    if (std::uint32_t allowance = slice; search.resume(allowance)) return state->result;
  }
}

TEST(Search, KeepsItsInvariantsAndItsResultWhereverItPauses) {
  for (const PlayedGame& game : random_games(45, 20)) {
    const Position& position = game.positions.back();
    EXPECT_EQ(search_in_slices(position, 7), search_in_slices(position, kMaxNodes))
        << to_fen(position);
  }
}

TEST(Assertions, StopASearchOfABrokenPosition) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  Position position = from_fen("4k3/8/8/8/8/8/8/4K3 w - -");
  position.put({Color::White, PieceType::Rook}, Square(4, 4));
  EXPECT_DEATH(search_in_slices(position, 1), "assertion failed: .*is_node_consistent");
}

}  // namespace
}  // namespace warpmate::testing
