// Options that several commands share.
#pragma once

#include <cstdint>
#include <string>

#include "command.hpp"
#include "warpmate/pipeline/devices.hpp"

namespace warpmate::cli {

inline void declare_encoding(Arguments& arguments, std::string& encoding) {
  arguments.text({"--encoding", "NAME", "The input's character set, such as windows-1252"},
                 encoding);
}

inline void declare_strict(Arguments& arguments, bool& strict) {
  arguments.flag("--strict", "Exit with 1 after any error or warning", strict);
}

/// 0 stands for every core, as in DeviceChoice.
inline void declare_threads(Arguments& arguments, std::int64_t& threads) {
  constexpr std::int64_t kMaxThreads = 1024;
  arguments.number({"--threads", "N", "CPU threads (default: every core)"}, {1, kMaxThreads},
                   threads);
}

/// `--device` and `--threads`.
struct DeviceOptions {
  std::string device = "auto";
  std::int64_t threads = 0;

  void declare(Arguments& arguments) {
    arguments.text({"--device", "DEVICE", "auto (default), cpu, cuda or cuda:0,1"}, device);
    declare_threads(arguments, threads);
  }
  [[nodiscard]] DeviceChoice choice() const { return {device, static_cast<int>(threads)}; }
};

}  // namespace warpmate::cli
