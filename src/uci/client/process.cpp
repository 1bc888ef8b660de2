#include "uci/client/process.hpp"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>
#include <thread>
#include <utility>

#include "warpmate/base/cancelled.hpp"

namespace warpmate::uci {
namespace {

constexpr std::size_t kLongestLine = 1 << 20;

/// The child gets a group of its own, so that Ctrl-C reaches only us, and no blocked signals.
int spawn(pid_t& id, std::string program, std::vector<std::string> arguments, int descriptor) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, descriptor, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, descriptor, STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  std::vector<char*> words{program.data()};
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  const int failure = posix_spawnp(&id, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return failure;
}

}  // namespace

Process::Process(const std::string& program, const std::vector<std::string>& arguments) {
  // Unlike a pipe, a socket can be written to without the risk of SIGPIPE.
  std::array<int, 2> ends{-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  socket_.emplace(ends[0], "start", program);
  const io::Descriptor theirs(ends[1], "start", program);
  errno = spawn(id_, program, arguments, theirs.number());
  if (errno == ENOENT && program.find(' ') != std::string::npos)
    io::throw_errno("start", program + " (give a program's arguments with --engine-arg)");
  if (errno == ENOENT && program.find('/') == std::string::npos)
    io::throw_errno("start", program + ", which is not on the PATH");
  if (errno != 0) io::throw_errno("start", program);
}

Process::~Process() {
  if (id_ == 0) return;
  write_line("quit");
  finish();
}

std::string Process::finish() {
  // A moment to end by itself. It is not reaped yet, so that its group's number stays ours.
  siginfo_t info{};
  for (int tries = 0; tries < 100; ++tries) {
    if (waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  kill(-id_, SIGKILL);
  waitpid(std::exchange(id_, 0), nullptr, 0);
  if (info.si_pid == 0) return "closed its output";
  if (info.si_code == CLD_EXITED) return "exited with status " + std::to_string(info.si_status);
  return "crashed with signal " + std::to_string(info.si_status);
}

void Process::write_line(const std::string& line) {
  const std::string text = line + '\n';
  send(socket_->number(), text.data(), text.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
}

std::optional<std::string> Process::read_line(Clock::time_point deadline,
                                              const std::stop_token& stop) {
  constexpr int kPollMilliseconds = 100;
  std::array<char, 4096> block;
  while (unread_.find('\n') == std::string::npos) {
    throw_if_stopped(stop);
    if (Clock::now() > deadline) return std::nullopt;
    if (unread_.size() > kLongestLine) throw EngineError("printed a line of over 1 MiB");
    pollfd wanted{socket_->number(), POLLIN, 0};
    if (poll(&wanted, 1, kPollMilliseconds) <= 0) continue;
    const ssize_t size = read(socket_->number(), block.data(), block.size());
    if (size <= 0) throw EngineError(id_ != 0 ? finish() : "has ended");
    unread_.append(block.data(), size);
  }
  std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  if (line.ends_with('\r')) line.pop_back();
  return line;
}

}  // namespace warpmate::uci
