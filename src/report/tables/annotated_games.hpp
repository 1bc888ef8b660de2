// Annotated games as the rows of a table, for a caller that takes them in memory.
#pragma once

#include "report/tables/table.hpp"

namespace warpmate {

struct AnnotatedGameRow {
  std::uint64_t number;  // in the input, from 1
  std::string_view pgn;
  std::string_view tag;  // the value of its Warpmate tag; empty for a game that was copied
};

Table<AnnotatedGameRow> make_annotated_game_table();

}  // namespace warpmate
