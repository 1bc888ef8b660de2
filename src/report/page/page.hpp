// The HTML report: one file, whose script draws everything from the JSON in it.
#pragma once

#include <string>

#include "report/summary.hpp"
#include "report/totals.hpp"

namespace warpmate {

/// `student` is null unless the page is about one.
std::string page_of(const Summary& summary, const StudentTotals* student);

}  // namespace warpmate
