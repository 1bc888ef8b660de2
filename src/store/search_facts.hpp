// What a part holds of a game's search: best moves, marks, motifs and puzzles.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "io/json_writer.hpp"
#include "report/record.hpp"

namespace warpmate::stored {

/// Into an object that has begun.
void write_facts(io::JsonWriter& json, const SearchFacts& facts);
/// Throws nlohmann::json::exception or Damaged.
SearchFacts read_facts(const nlohmann::json& json);

}  // namespace warpmate::stored
