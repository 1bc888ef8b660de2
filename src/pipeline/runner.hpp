// Runs entries through their stages on many threads, in bounded memory, and writes them in order.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>

#include "pipeline/entry.hpp"

namespace warpmate {

using Entries = std::span<Entry* const>;

struct Progress {
  std::uint64_t entries = 0;    // written
  std::uint64_t positions = 0;  // searched, also in entries not yet written
  std::optional<double> share;  // of the whole input, where its size is known
};

/// A stage with threads of its own. It takes entries in order, and hands them back in any.
class SearchStage {
 public:
  using HandBack = std::function<void(Entries)>;

  SearchStage() = default;
  SearchStage(const SearchStage&) = delete;
  SearchStage& operator=(const SearchStage&) = delete;
  virtual ~SearchStage() = default;

  /// So many positions are read ahead, to tell `open` whether the input is large.
  [[nodiscard]] virtual std::size_t large_input() const = 0;
  /// On the thread that runs the stages. Returns how many positions to read ahead from then on.
  virtual std::size_t open(bool input_is_large) = 0;
  /// These two may come before `open`. Other stages wait meanwhile, so they must be quick.
  virtual void add(Entries entries) = 0;
  virtual void close() = 0;
  /// After `open`, until it is closed and has handed all back.
  virtual void run(const HandBack& hand_back, const std::stop_token& stop) = 0;
  /// After `open`, on any thread.
  [[nodiscard]] virtual std::uint64_t searches_finished() const = 0;
};

struct Stages {
  /// On a thread of its own, so that it may wait for its input. Null ends the input.
  std::function<std::unique_ptr<Entry>(const std::stop_token&)> read;
  /// On many threads. It sets `Entry::positions`.
  std::function<void(Entry&)> prepare;
  /// In order, and while other stages wait: it must be quick. It may clear `Entry::positions`.
  std::function<void(Entry&)> admit = [](Entry& /*entry*/) {};
  /// If there is one, it gets the entries that have positions.
  SearchStage* search = nullptr;
  /// On many threads.
  std::function<void(Entry&)> finish;
  /// These two run on the calling thread; `report` a few times a second.
  std::function<void(Entry&)> write;
  std::function<void(const Progress&)> report;
};

/// `threads` prepare and finish. The first exception of any stage stops the others and is thrown
/// here, as is Cancelled after a stop.
void run_stages(const Stages& stages, int threads, const std::stop_token& stop);

}  // namespace warpmate
