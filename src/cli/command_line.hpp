#pragma once

#include <span>

#include "cli/command.hpp"

namespace warpmate::cli {

/// The chosen command with its arguments filled in, or null once the help or the version has been
/// printed. Throws on wrong usage.
Command* parse_command_line(std::span<char*> words, const Commands& commands);

}  // namespace warpmate::cli
