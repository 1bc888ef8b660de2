// The assembler copies the network file into the binary.
#include "warpmate/engine/network_file.hpp"

asm(".pushsection .rodata\n"
    "warpmate_network_begin:\n"
    ".incbin \"" WARPMATE_NETWORK_FILE
    "\"\n"
    "warpmate_network_end:\n"
    ".popsection\n");

// NOLINTBEGIN(modernize-avoid-c-arrays,readability-identifier-naming): assembler labels.
extern "C" const char warpmate_network_begin[];
extern "C" const char warpmate_network_end[];
// NOLINTEND(modernize-avoid-c-arrays,readability-identifier-naming)

namespace warpmate {

std::string_view embedded_network_bytes() { return {warpmate_network_begin, warpmate_network_end}; }

}  // namespace warpmate
