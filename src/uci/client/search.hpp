// Our requests, as `go` commands and their answers. Many engines ignore `go nodes`: some answer at
// once, and some search on. Those are asked for one depth after another until the budget is spent.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>

#include "backend/batch.hpp"
#include "uci/client/engine.hpp"

namespace warpmate::uci {

/// In place of the requests' nodes, if either is set.
struct SearchLimit {
  int depth = 0;
  std::chrono::milliseconds time{0};

  /// As `go` takes it: "depth 12", "movetime 50", or empty.
  [[nodiscard]] std::string description() const;
};

/// The engine works, but cannot be held to the limit. Starting it again would not help.
struct LimitError : EngineError {
  using EngineError::EngineError;
};

/// One serves all the processes of an engine, from any number of threads.
class SearchClient {
 public:
  using Notify = std::function<void(const std::string&)>;

  SearchClient(SearchLimit limit, int scale_percent, Notify notify)
      : limit_(limit), scale_percent_(scale_percent), notify_(std::move(notify)) {}

  /// Begins a new game, so the results depend on no earlier one.
  void search(Engine& engine, const Batch::Game& game, std::span<const SearchRequest> requests,
              std::span<SearchResult> results, const std::stop_token& stop);
  /// Asks for a search of one bad first move.
  [[nodiscard]] static bool obeys_searchmoves(Engine& engine, const std::stop_token& stop);

 private:
  class Dialogue;

  [[nodiscard]] std::optional<SearchResult> search_within_limit(Dialogue& dialogue, bool by_depth);
  [[nodiscard]] std::optional<SearchResult> search_nodes(Dialogue& dialogue);
  void notify_once(std::atomic_flag& is_said, const std::string& sentence) const;

  SearchLimit limit_;
  int scale_percent_;
  Notify notify_;
  std::atomic<bool> overruns_ = false;
  std::atomic_flag has_said_by_depth_;
  std::atomic_flag has_said_shallow_;
};

}  // namespace warpmate::uci
