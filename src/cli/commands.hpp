// The commands, each defined in the file of its name.
#pragma once

#include <memory>

#include "command.hpp"

namespace warpmate::cli {

std::unique_ptr<Command> make_perft();

/// In the order of the help.
inline Commands all_commands() {
  Commands commands;
  commands.push_back(make_perft());
  return commands;
}

}  // namespace warpmate::cli
