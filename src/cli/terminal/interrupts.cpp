#include "cli/terminal/interrupts.hpp"

#include <pthread.h>

#include <csignal>
#include <cstdlib>
#include <ctime>

#include "cli/command.hpp"

namespace warpmate::cli {
namespace {

/// How the destructor wakes the watcher.
constexpr int kWakeSignal = SIGURG;

sigset_t watched_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, kWakeSignal);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  // Under nohup a hang-up is ignored, and must stay so.
  struct sigaction hang_up{};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);
  return signals;
}

}  // namespace

Interrupts::Interrupts() {
  // A write past the file size limit then fails as one to a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  const sigset_t signals = watched_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  watcher_ = std::jthread([this](const std::stop_token& closing) { watch(closing); });
}

Interrupts::~Interrupts() {
  watcher_.request_stop();
  pthread_kill(watcher_.native_handle(), kWakeSignal);
}

void Interrupts::watch(const std::stop_token& closing) {
  const sigset_t signals = watched_signals();
  for (int signal = kWakeSignal; signal == kWakeSignal;) {
    sigwait(&signals, &signal);
    if (closing.stop_requested()) return;
  }
  interrupted_.request_stop();
  // A thread stuck writing to a pipe that nobody reads cannot see the request.
  constexpr timespec kGrace{.tv_sec = 2, .tv_nsec = 0};
  while (!closing.stop_requested()) {
    if (sigtimedwait(&signals, nullptr, &kGrace) < 0) {
      std::_Exit(static_cast<int>(ExitCode::Failure));
    }
  }
}

}  // namespace warpmate::cli
