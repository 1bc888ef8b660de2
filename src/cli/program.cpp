#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <exception>
#include <new>
#include <string>
#include <system_error>

#include "cli/command_line.hpp"
#include "cli/commands/commands.hpp"
#include "cli/program.hpp"
#include "cli/terminal/interrupts.hpp"
#include "cli/terminal/log.hpp"
#include "io/file_check.hpp"

namespace warpmate::cli {
namespace {

ExitCode run(std::span<char*> words) {
  io::reserve_standard_streams();
  const Interrupts interrupts;
  const Commands commands = all_commands();
  Command* const command = parse_command_line(words, commands);
  const ExitCode code = command != nullptr ? command->run(interrupts.token()) : ExitCode::Done;
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write standard output");
  }
  return code;
}

}  // namespace

ExitCode run_program(std::span<char*> words) {
  try {
    return run(words);
  } catch (const std::bad_alloc&) {
    log(LogLevel::Error, "warpmate: error: out of memory");
  } catch (const std::exception& failure) {
    log(LogLevel::Error, fmt::format("warpmate: error: {}", failure.what()));
  }
  return ExitCode::Failure;
}

}  // namespace warpmate::cli
