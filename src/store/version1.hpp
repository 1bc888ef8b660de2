// Turns what version 1 of each format held into the JSON of version 2. These throw
// nlohmann::json::exception or stored::Damaged for anything else.
#pragma once

#include <nlohmann/json.hpp>

namespace warpmate::stored::version1 {

using Json = nlohmann::json;

Json migrate_checkpoint(const Json& old);
Json migrate_part_header(const Json& old);
Json migrate_part_game(const Json& old);
Json migrate_summary(const Json& old);

}  // namespace warpmate::stored::version1
