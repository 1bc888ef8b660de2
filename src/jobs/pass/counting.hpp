#pragma once

#include "jobs/pass/entry.hpp"
#include "report/totals.hpp"

namespace warpmate {

/// For an entry that has been written.
void add_to_totals(Totals& totals, const Entry& entry);
void add_to_totals(Totals& totals, const PassedOver& games);

}  // namespace warpmate
