// One of our jobs, as a `go` and its answer.
#pragma once

#include "uci/client/engine.hpp"
#include "warpmate/backend/batch.hpp"

namespace warpmate::uci {

SearchResult ask_to_search(Engine& engine, const Batch::Game& game, const SearchJob& job,
                           int scale_percent, const std::stop_token& stop);

}  // namespace warpmate::uci
