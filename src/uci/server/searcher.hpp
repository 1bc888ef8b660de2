// One search for the UCI server: on the calling thread, until a limit or a stop.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "engine/hash_table.hpp"
#include "engine/search_state.hpp"

namespace warpmate::uci {

struct Limits {
  using Duration = std::chrono::duration<double, std::milli>;

  int depth = kMaxPly;
  int mate_moves = 0;
  /// No iteration starts after the first, and the search ends at the second.
  Duration soft_time = Duration::max();
  Duration hard_time = Duration::max();

  /// At the end of an iteration.
  [[nodiscard]] bool are_met_by(const SearchResult& result, Duration time) const {
    return result.depth >= depth || time > soft_time || result.score >= mate_in(2 * mate_moves);
  }
};

struct GoCommand {
  SearchRequest request;
  std::vector<Key> history;
  std::vector<Move> moves;  // to choose among; empty for all
  Limits limits;
  int lines = 1;
};

class Searcher {
 public:
  explicit Searcher(const Networks& networks) : networks_(networks) { set_hash(kDefaultMegabytes); }

  static constexpr int kDefaultMegabytes = 16;
  static constexpr int kMostMegabytes = 1024;
  /// Rounded down to a power of two.
  void set_hash(int megabytes);

  /// The lines come best first, each with the nodes of all.
  using Report = std::function<void(std::span<const SearchResult>, Limits::Duration)>;
  /// Always finishes depth 1. `report` is called after each iteration, and at the end.
  SearchResult search(const GoCommand& order, const Report& report, const std::stop_token& stop);

 private:
  SearchResult search_lines(const GoCommand& order, const Report& report,
                            const std::stop_token& stop);
  SearchResult deepen(const SearchRequest& request, const Key* history, const Limits& limits,
                      const Report& report, const std::stop_token& stop);

  Networks networks_;
  std::unique_ptr<SearchState> state_ = std::make_unique<SearchState>();
  std::vector<HashEntry> hash_;
};

}  // namespace warpmate::uci
