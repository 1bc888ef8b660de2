// Runs entries through their stages on many threads, in bounded memory, and writes them in order.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "pipeline/entry.hpp"
#include "warpmate/backend/backend.hpp"

namespace warpmate {

struct Progress {
  std::uint64_t entries = 0;    // written
  std::uint64_t positions = 0;  // searched, also in entries not yet written
  std::optional<double> share;  // of the whole input, where its size is known
};

using Backends = std::vector<std::unique_ptr<Backend>>;

struct SearchStage {
  /// For `Backend::appetite`.
  std::uint32_t nodes = 0;
  /// So many positions are read ahead, to tell `open` whether the input is large.
  std::size_t large_input = 0;
  std::function<Backends(bool input_is_large)> open;
  /// Gets consecutive entries, on as many threads as the back ends ask for.
  std::function<void(std::span<Entry* const>, Backend&, const std::stop_token&)> run;
};

struct Stages {
  /// On one thread at a time. Null ends the input.
  std::function<std::unique_ptr<Entry>(const std::stop_token&)> read;
  /// On many threads. It sets `Entry::positions`.
  std::function<void(Entry&)> prepare;
  /// In order, and while other stages wait: it must be quick. It may clear `Entry::positions`.
  std::function<void(Entry&)> admit = [](Entry& /*entry*/) {};
  std::optional<SearchStage> search;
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
