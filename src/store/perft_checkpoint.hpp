// The checkpoint of a long count, described in docs/formats.md. It holds the pieces that are left,
// so it does not depend on how a release cuts its work.
#pragma once

#include <span>
#include <string>

#include "perft/work.hpp"

namespace warpmate {

/// Eight hex digits that tell one question from another.
std::string identify_tasks(std::span<const PerftTask> tasks, std::size_t width);

void write_checkpoint(const std::string& path, const std::string& identity, const PerftWork& rest);

/// Throws, naming the cause, for a file that is damaged, newer, or of other tasks.
PerftWork read_checkpoint(const std::string& path, const std::string& identity);
/// Removes the file. Throws if it is no perft checkpoint.
void discard_perft_checkpoint(const std::string& path);

}  // namespace warpmate
