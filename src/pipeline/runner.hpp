// Runs items through their stages on many threads, in bounded memory, and writes them in order.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

#include "pipeline/item.hpp"

namespace warpmate {

struct Progress {
  std::uint64_t entries = 0;    // written
  std::uint64_t positions = 0;  // searched, also in items not yet written
  std::optional<double> share;  // of the whole input, where its size is known
};

/// A stage with threads of its own. It takes items in order, and hands them back in any.
class SearchStage {
 public:
  using HandBack = std::function<void(Items)>;

  SearchStage() = default;
  SearchStage(const SearchStage&) = delete;
  SearchStage& operator=(const SearchStage&) = delete;
  virtual ~SearchStage() = default;

  /// So many positions are read ahead, to tell `open` whether the input is large.
  [[nodiscard]] virtual std::size_t large_input() const = 0;
  /// On the thread that runs the stages. Returns how many positions to read ahead from then on.
  virtual std::size_t open(bool input_is_large) = 0;
  /// These two may come before `open`. Other stages wait meanwhile, so they must be quick.
  virtual void add(Items items) = 0;
  virtual void close() = 0;
  /// After `open`, until it is closed and has handed all back.
  virtual void run(const HandBack& hand_back, const std::stop_token& stop) = 0;
  /// After `open`, on any thread.
  [[nodiscard]] virtual std::uint64_t searches_finished() const = 0;
};

template <typename T>
struct Stages {
  /// On a thread of its own, so that it may wait for its input. Null ends the input.
  std::function<std::unique_ptr<T>(const std::stop_token&)> read;
  /// On many threads. It sets `Item::positions`.
  std::function<void(T&)> prepare;
  /// In order, and while other stages wait: it must be quick. It may clear `Item::positions`.
  std::function<void(T&)> admit = [](T& /*item*/) {};
  /// If there is one, it gets the items that have positions.
  SearchStage* search = nullptr;
  /// On many threads.
  std::function<void(T&)> finish;
  /// These two run on the calling thread; `report` a few times a second.
  std::function<void(T&)> write;
  std::function<void(const Progress&)> report;
};

/// `threads` prepare and finish. The first exception of any stage stops the others and is thrown
/// here, as is Cancelled after a stop.
void run_item_stages(const Stages<Item>& stages, int threads, const std::stop_token& stop);

/// The same for a job's own kind of item.
template <std::derived_from<Item> T>
void run_stages(const Stages<T>& stages, int threads, const std::stop_token& stop) {
  const auto on_item = [](const std::function<void(T&)>& stage) {
    return [&stage](Item& item) { stage(static_cast<T&>(item)); };
  };
  run_item_stages({stages.read, on_item(stages.prepare), on_item(stages.admit), stages.search,
                   on_item(stages.finish), on_item(stages.write), stages.report},
                  threads, stop);
}

}  // namespace warpmate
