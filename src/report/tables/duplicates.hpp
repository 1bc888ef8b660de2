// The table of `--duplicates`.
#pragma once

#include <cstdint>
#include <string_view>

#include "report/tables/table.hpp"

namespace warpmate {

struct GamePlace {
  std::string_view file;
  std::uint64_t number;  // from 1 in each file
};

struct Duplicate {
  GamePlace dropped, kept;
};

const Table<Duplicate>& duplicate_table();

}  // namespace warpmate
