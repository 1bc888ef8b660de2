// Finding the files of Syzygy tables, and refusing those that a download has left unfinished.
#pragma once

#include <string>
#include <vector>

namespace warpmate {

/// `folders` has colons between them. Throws std::runtime_error for one that cannot be read.
std::vector<std::string> table_files(const std::string& folders);

/// The same, and it also throws for a file that is not a whole table. Fathom would pass over such a
/// file, give wrong results, or end the process.
std::vector<std::string> checked_table_files(const std::string& folders);

}  // namespace warpmate
