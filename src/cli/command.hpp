// What a command is, and how it declares its arguments without seeing the parsing library.
#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

namespace warpmate::cli {

enum class ExitCode : std::uint8_t { Done = 0, FaultsFound = 1, Failure = 2 };

struct Range {
  std::int64_t least;
  std::int64_t most;
};

/// How the help shows an option: {"-o,--output", "FILE", "Where to write"}.
struct Option {
  std::string names;
  std::string value_name;
  std::string help;
};

/// Every value is bound by reference, and keeps what it holds when its option is not given.
class Arguments {
 public:
  virtual ~Arguments() = default;

  /// One or more positional arguments.
  virtual void inputs(const std::string& name, const std::string& help,
                      std::vector<std::string>& values) = 0;
  virtual void flag(const std::string& names, const std::string& help, bool& value) = 0;
  virtual void text(const Option& option, std::string& value) = 0;
  /// It may be repeated, or followed by several values if its value's name ends in "...".
  virtual void texts(const Option& option, std::vector<std::string>& values) = 0;
  virtual void choice(const Option& option, const std::vector<std::string>& choices,
                      std::string& value) = 0;
  virtual void number(const Option& option, Range range, std::int64_t& value) = 0;

  /// The heading under which the help shows the options that follow. An empty one hides them.
  virtual void begin_group(const std::string& heading) = 0;
  /// Both must be declared already.
  virtual void exclude(const std::string& name, const std::string& other) = 0;
  /// Refuses the option unless one of the `others` is given too, since it could have no effect.
  /// They may be declared later.
  virtual void need(const std::string& name, const std::vector<std::string>& others) = 0;
};

struct Verbosity {
  bool is_quiet = false;
  bool is_verbose = false;
};

inline void declare_verbosity(Arguments& arguments, Verbosity& verbosity) {
  arguments.flag("-q,--quiet", "Log only errors", verbosity.is_quiet);
  arguments.flag("-v,--verbose", "Log more details, and every warning instead of ten of each kind",
                 verbosity.is_verbose);
}

struct Description {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;  // whole command lines
};

/// Every command gets `--quiet` and `--verbose`. An exception from `run` is printed, and exits 2.
class Command {
 public:
  virtual ~Command() = default;

  [[nodiscard]] virtual Description describe() const = 0;
  virtual void declare(Arguments& arguments) = 0;
  /// `stop` is requested by Ctrl-C and SIGTERM.
  virtual ExitCode run(const std::stop_token& stop) = 0;
};

using Commands = std::vector<std::unique_ptr<Command>>;

}  // namespace warpmate::cli
