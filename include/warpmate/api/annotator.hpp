// Annotating games on the CPU and on GPUs. Part of the supported surface.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "warpmate/analysis/efforts.hpp"
#include "warpmate/api/game.hpp"

namespace warpmate {

/// Each does what the option of `annotate` with that name does.
struct AnnotatorOptions {
  std::string device = "auto";
  int threads = 0;  // 0 for every core
  /// This, kFastNodes, kBulkNodes and kDeepNodes are as `--effort`, and any other is as `--nodes`.
  std::uint32_t nodes = kStandardNodes;
  std::string net{};     // "small", or a file; empty for the effort's networks
  std::string syzygy{};  // folders of tables, with colons between them
  bool keep_evals = false;
  bool puzzles = false;  // whether to look for them
  bool book = true;      // false is --no-book
};

/// It holds its devices as long as it lives. Any number of threads may use it, on different games.
class Annotator {
 public:
  /// Throws, naming the cause, for a wrong option or a device that cannot be used.
  explicit Annotator(const AnnotatorOptions& options = {});
  Annotator(Annotator&& other) noexcept;
  Annotator& operator=(Annotator&& other) noexcept;
  ~Annotator();

  /// Gives each valid game its notes, in place of earlier ones of ours. It takes some thousands of
  /// games a call to keep a GPU busy. After a stop it throws Cancelled, and has changed no game.
  void annotate(std::span<Game> games, const std::stop_token& stop = {}) const;

  /// For people: "cpu (16 threads, AVX2)".
  [[nodiscard]] std::vector<std::string> devices() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace warpmate
