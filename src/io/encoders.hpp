#pragma once

#include <string>
#include <string_view>

#include "io/paths.hpp"

namespace warpmate::io {

/// One whole zstd frame or gzip member, with its checksum. Several in a row make a valid file.
std::string compress(std::string_view bytes, Compression compression);

}  // namespace warpmate::io
