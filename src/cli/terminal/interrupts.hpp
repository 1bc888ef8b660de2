#pragma once

#include <stop_token>
#include <thread>

namespace warpmate::cli {

/// Turns Ctrl-C, SIGTERM and SIGHUP into a stop request. It must be made before any other thread.
class Interrupts {
 public:
  Interrupts();
  Interrupts(const Interrupts&) = delete;
  Interrupts& operator=(const Interrupts&) = delete;
  ~Interrupts();

  [[nodiscard]] std::stop_token token() const { return interrupted_.get_token(); }

 private:
  void watch(const std::stop_token& closing);

  std::stop_source interrupted_;
  std::jthread watcher_;
};

}  // namespace warpmate::cli
