// libFuzzer's way in, for the parser that WARPMATE_PARSER names.
#include <cstdint>
#include <cstdlib>

#include "parsers.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const char* const name = std::getenv("WARPMATE_PARSER");  // NOLINT(concurrency-mt-unsafe)
  static const auto& parse = warpmate::testing::parsers().at(name != nullptr ? name : "pgn");
  parse({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
