// Someone's UCI engine.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "uci/client/process.hpp"
#include "warpmate/chess/position.hpp"

namespace warpmate::uci {

struct EngineSettings {
  std::string program;
  std::vector<std::string> options;  // NAME=VALUE
  /// The longest that it may take over one command.
  std::chrono::seconds timeout{60};
  /// Options that are set first, and only if the engine has them.
  std::map<std::string, std::string> defaults{};
  std::vector<std::string> arguments{};  // of the program
};

/// Every member throws EngineError, with the program and what it was asked, when it misbehaves.
class Engine {
 public:
  /// Starts it and sets its options. Throws std::invalid_argument for an option that it lacks.
  Engine(EngineSettings settings, const std::stop_token& stop);

  /// What it calls itself.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool has_option(const std::string& name) const;
  void set_option(const std::string& name, const std::string& value);

  [[nodiscard]] bool plays_chess960() const { return has_option("UCI_Chess960"); }
  void set_position(const Position& start, std::span<const Move> moves, bool chess960);

  void tell(const std::string& command) { process_.write_line(command); }
  using OnLine = std::function<bool(const std::string&)>;
  /// Passes each line of the answer to `on_line`, until that returns true.
  void ask(const std::string& text, const OnLine& on_line, const std::stop_token& stop);
  /// The steps of `ask`. `listen` is false if `time` passes first, and may then be called again.
  void command(const std::string& text);
  bool listen(const OnLine& on_line, std::chrono::milliseconds time, const std::stop_token& stop);
  [[noreturn]] void time_out() const;
  [[nodiscard]] std::chrono::seconds timeout() const { return settings_.timeout; }

  void wait_until_ready(const std::stop_token& stop);

  /// Blames the last command.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  EngineSettings settings_;
  Process process_;
  std::string name_;
  std::set<std::string> options_;  // in lower case
  bool chess960_ = false;
  std::string position_;
  std::string command_;
  std::string last_line_;
};

}  // namespace warpmate::uci
