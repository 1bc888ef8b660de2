// The commands, each defined in the file of its name.
#pragma once

#include <memory>

#include "cli/command.hpp"

namespace warpmate::cli {

std::unique_ptr<Command> make_annotate();
std::unique_ptr<Command> make_report();
std::unique_ptr<Command> make_merge();
std::unique_ptr<Command> make_validate();
std::unique_ptr<Command> make_convert();
std::unique_ptr<Command> make_book();
std::unique_ptr<Command> make_eval();
std::unique_ptr<Command> make_perft();
std::unique_ptr<Command> make_uci();
std::unique_ptr<Command> make_bench();
std::unique_ptr<Command> make_selftest();
std::unique_ptr<Command> make_devices();
std::unique_ptr<Command> make_describe();

/// In the order of the help.
inline Commands all_commands() {
  Commands commands;
  commands.push_back(make_annotate());
  commands.push_back(make_report());
  commands.push_back(make_merge());
  commands.push_back(make_validate());
  commands.push_back(make_convert());
  commands.push_back(make_book());
  commands.push_back(make_eval());
  commands.push_back(make_perft());
  commands.push_back(make_uci());
  commands.push_back(make_bench());
  commands.push_back(make_selftest());
  commands.push_back(make_devices());
  commands.push_back(make_describe());
  return commands;
}

}  // namespace warpmate::cli
