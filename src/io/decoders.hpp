// Sources that transform another source. `name` is for their errors.
#pragma once

#include <memory>
#include <string>

#include "io/paths.hpp"
#include "io/stream.hpp"

namespace warpmate::io {

/// Reads any number of frames or streams, and throws if one is damaged or cut short. Not for zip.
std::unique_ptr<Source> decompress(std::unique_ptr<Source> source, Compression compression,
                                   const std::string& name);

/// `encoding` is any name that iconv knows.
std::unique_ptr<Source> convert_to_utf8(std::unique_ptr<Source> source, const std::string& encoding,
                                        const std::string& name);

}  // namespace warpmate::io
