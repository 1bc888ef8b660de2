// Another program, talked to in lines.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include "io/descriptor.hpp"

namespace warpmate::uci {

/// The program died, hung or talked nonsense.
struct EngineError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// No shell is involved. The program and its children are killed when this goes.
class Process {
 public:
  using Clock = std::chrono::steady_clock;

  Process(const std::string& program, const std::vector<std::string>& arguments);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// A program that has gone is noticed at the next read.
  void write_line(const std::string& line);
  /// Without its line end; nothing once `deadline` has passed. Throws if the program has ended.
  std::optional<std::string> read_line(Clock::time_point deadline, const std::stop_token& stop);

 private:
  /// How it ended, in words.
  std::string finish();

  std::optional<io::Descriptor> socket_;
  pid_t id_ = 0;
  std::string unread_;
};

}  // namespace warpmate::uci
