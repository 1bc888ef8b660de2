// The whole program, which the Python module's command runs too.
#pragma once

#include <span>

#include "cli/command.hpp"

namespace warpmate::cli {

/// `words` begin with the program's name. No other thread may be running.
ExitCode run_program(std::span<char*> words);

}  // namespace warpmate::cli
