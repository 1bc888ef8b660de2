// The evals of a book's entries.
#pragma once

#include <cstdint>
#include <functional>

#include "tree.hpp"

namespace warpmate::book {

/// Searches each entry that is stale or had less than half of its budget: `nodes` for a rare
/// position, and more for a frequent one. `on_progress(done, all)` comes about once a CPU minute.
void search(Tree& tree, std::uint32_t nodes,
            const std::function<void(std::size_t, std::size_t)>& on_progress);

/// Sets each entry's score and best move from its own search and the entries that follow it, and
/// from those which moves are theory.
void back_up(Tree& tree);

}  // namespace warpmate::book
