// A job's totals as checkpoints and parts hold them.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "report/totals.hpp"

namespace warpmate::stored {

/// A key that is absent counts 0.
using Counts = std::map<std::string, std::uint64_t, std::less<>>;

Counts counts_of(const Totals& totals);
/// With those that are 0.
Counts all_counts_of(const Totals& totals);
Totals totals_of(const Counts& counts);
/// Adds all that is stored of `more`.
void add(Totals& totals, const Totals& more);

}  // namespace warpmate::stored
