// One thing that a job does with its entries. A job is a list of these.
#pragma once

#include <functional>

#include "jobs/pass/entry.hpp"

namespace warpmate {

/// Each function may be left out.
struct Step {
  /// On any thread, for each game that could be replayed, before anything in it is changed.
  std::function<void(Entry&)> inspect{};
  /// On any thread, for each entry that is wanted, after any search.
  std::function<void(Entry&)> finish{};
  /// In order, for every entry, before its rows go to the outputs.
  std::function<void(Entry&)> write{};
  /// After the last entry, and before the outputs take their names.
  std::function<void()> end{};
};

inline void read_others_notes(Entry& entry) { entry.others_notes = others_notes_of(entry.game); }

}  // namespace warpmate
