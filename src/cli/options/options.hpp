// Options that several commands share.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>

#include "cli/command.hpp"
#include "cli/terminal/core_limits.hpp"
#include "cli/terminal/log.hpp"
#include "jobs/network.hpp"
#include "pipeline/devices.hpp"
#include "uci/client/backend.hpp"

namespace warpmate::cli {

inline void declare_encoding(Arguments& arguments, std::string& encoding) {
  arguments.text({"--encoding", "NAME",
                  "Read the input in this character set, such as windows-1252 or utf-16,\n"
                  "and write UTF-8. `iconv -l` lists the names"},
                 encoding);
}

inline void declare_strict(Arguments& arguments, bool& strict) {
  arguments.flag("--strict", "Exit with 1 if the input causes any error or warning", strict);
}

inline void declare_syzygy(Arguments& arguments, std::string& folders) {
  arguments.text(
      {"--syzygy", "FOLDER", "Use these Syzygy endgame tables. Put colons between several folders"},
      folders);
}

/// 0 stands for every core, as in DeviceChoice.
inline void declare_threads(Arguments& arguments, std::int64_t& threads) {
  constexpr std::int64_t kMaxThreads = 1024;
  arguments.number(
      {"--threads", "N", "Use at most N CPU threads (default: one for each available core)"},
      {1, kMaxThreads}, threads);
}

inline void declare_instruction_set(Arguments& arguments, std::string& name) {
  arguments.choice({"--instruction-set", "NAME",
                    "Use AVX-512, AVX2 or baseline code on the CPU (default: the fastest)"},
                   {"AVX-512", "AVX2", "baseline"}, name);
}

/// The one of this processor's kinds of code that `--instruction-set` names.
template <typename Code>
Code named(const std::vector<Code>& supported, const std::string& name) {
  if (name.empty()) return supported.front();
  const auto code = std::ranges::find(supported, name, &Code::name);
  if (code == supported.end()) throw std::invalid_argument("this CPU has no " + name);
  return *code;
}

/// `--net`.
struct NetworkOption {
  std::string choice;

  void declare(Arguments& arguments) {
    arguments.text({"--net", "small|FILE",
                    "Evaluate with the small network alone, or with a network from a file.\n"
                    "A file in Warpmate's format is used alone, and one shaped like\n"
                    "Stockfish 15.1's network replaces the large network"},
                   choice);
  }
  [[nodiscard]] std::string path() const { return network_path(choice); }
  [[nodiscard]] LoadedNetworks load(bool wants_large) const {
    return load_networks(choice, wants_large);
  }
};

/// How to run someone's engine. The command declares the option that names the program.
struct EngineOptions {
  std::string program;
  std::vector<std::string> options;
  std::vector<std::string> program_arguments;
  std::int64_t seconds = uci::EngineSettings{}.timeout.count();
  std::int64_t depth = 0;
  std::int64_t milliseconds = 0;
  std::int64_t scale_percent = 100;

  /// `programs` are the options that name an engine.
  void declare(Arguments& arguments, const std::vector<std::string>& programs) {
    arguments.texts(
        {"--engine-arg", "WORD", "Pass this argument to the engine, without a shell (repeatable)"},
        program_arguments);
    arguments.texts(
        {"--engine-option", "NAME=VALUE", "Set one of the engine's UCI options (repeatable)"},
        options);
    arguments.number(
        {"--engine-timeout", "S", "Wait at most S seconds for the engine to answer (default: 60)"},
        {1, 1'000'000}, seconds);
    for (const char* name : {"--engine-arg", "--engine-option", "--engine-timeout"})
      arguments.need(name, programs);
  }
  /// Instead, for a command that lets the engine search.
  void declare_with_limits(Arguments& arguments, const std::vector<std::string>& programs) {
    arguments.number({"--engine-scale", "PERCENT",
                      "Multiply the engine's scores by this percentage. The default, 100,\n"
                      "suits Stockfish 15.1 and later; about 70 suits earlier versions. For\n"
                      "another engine, compare its evals with Warpmate's where one side leads\n"
                      "by about two pawns"},
                     {10, 1000}, scale_percent);
    declare(arguments, programs);
    arguments.number({"--engine-depth", "N", "Limit the engine by depth instead of by nodes"},
                     {1, 250}, depth);
    arguments.number({"--engine-movetime", "MS",
                      "Limit the engine to MS milliseconds per position instead. The results\n"
                      "then vary between runs"},
                     {1, 1'000'000'000}, milliseconds);
    arguments.exclude("--engine-depth", "--engine-movetime");
    for (const char* name : {"--engine-scale", "--engine-depth", "--engine-movetime"})
      arguments.need(name, programs);
  }
  [[nodiscard]] uci::EngineSettings settings() const {
    return {program, options, std::chrono::seconds(seconds), {}, program_arguments};
  }
  [[nodiscard]] uci::BackendOptions backend(int processes) const {
    return {settings(),
            processes,
            static_cast<int>(scale_percent),
            {static_cast<int>(depth), std::chrono::milliseconds(milliseconds)},
            [](const std::string& sentence) { log(LogLevel::Warning, sentence); }};
  }
};

/// `--device` and `--threads`.
struct DeviceOptions {
  std::string device = "auto";
  std::int64_t threads = 0;

  void declare(Arguments& arguments) {
    arguments.text({"--device", "DEVICE",
                    "Choose where to run: auto (default), cpu, cuda for every GPU, or a\n"
                    "list of GPUs such as cuda:0,1"},
                   device);
    declare_threads(arguments, threads);
  }
  /// For a job in which someone's engine does all the searching.
  void refuse_gpus() const {
    if (device.starts_with("cuda"))
      throw std::invalid_argument("--device cuda needs Warpmate's own search; leave out --engine");
  }
  [[nodiscard]] DeviceChoice choice() const {
    note_core_limits(threads);
    return {device, static_cast<int>(threads)};
  }
};

}  // namespace warpmate::cli
