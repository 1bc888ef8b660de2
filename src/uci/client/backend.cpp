#include "uci/client/backend.hpp"

#include <fmt/format.h>

#include <mutex>
#include <utility>

#include "backend/pool.hpp"
#include "backend/threads.hpp"
#include "warpmate/notation/fen.hpp"

namespace warpmate::uci {
namespace {

class EngineBackend final : public Backend {
 public:
  EngineBackend(const BackendOptions& options, const std::stop_token& stop)
      : options_(options),
        client_(options.limit, options.scale_percent, options.notify),
        engines_(options.processes) {
    with_engine(stop, [&](Engine& engine) {
      name_ = engine.name();
      plays_chess960_ = engine.plays_chess960();
      if (!options.ranks_moves || SearchClient::obeys_searchmoves(engine, stop)) return;
      throw std::invalid_argument(fmt::format(
          "{} ignores `go searchmoves`, so it can score only its best move; give --lines 1, or "
          "another engine",
          name_));
    });
  }

  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] Capacity capacity(std::uint32_t /*nodes*/) const override {
    return {options_.processes, 1};
  }
  [[nodiscard]] bool needs_whole_games() const override { return true; }

  void serve(TaskSource& tasks, std::uint32_t /*nodes*/, const std::stop_token& stop) override {
    run_on_threads(options_.processes, stop, [&](std::size_t /*i*/, const std::stop_token& token) {
      while (std::optional<Task> task = tasks.next(token)) {
        if (const std::exception_ptr failure = attempt(*task, token)) {
          tasks.fail(std::move(*task), failure);
        } else {
          tasks.finish(std::move(*task));
        }
      }
    });
  }

  std::vector<Score> evaluate(std::span<const Position> /*positions*/) override {
    throw std::invalid_argument("a UCI engine gives no static scores");
  }

 private:
  /// A process that is left in the middle of an answer is not asked again.
  template <typename Use>
  void with_engine(const std::stop_token& stop, Use use) {
    const auto start = [&] {
      EngineSettings settings = options_.engine;
      // A move from the engine's own book would come without a score.
      settings.defaults = {{"Threads", "1"}, {"OwnBook", "false"}};
      return std::make_unique<Engine>(std::move(settings), stop);
    };
    engines_.lend(stop, start, use);
  }

  /// Null if the task has its results.
  std::exception_ptr attempt(const Task& task, const std::stop_token& stop) {
    try {
      return search_twice(task, stop);
    } catch (const LimitError&) {
      const std::scoped_lock lock(mutex_);
      return breakdown_ = std::current_exception();
    }
  }

  std::exception_ptr search_twice(const Task& task, const std::stop_token& stop) {
    if (task.game == nullptr) throw std::invalid_argument("a UCI engine needs each request's game");
    if (const std::scoped_lock lock(mutex_); breakdown_) return breakdown_;
    if (has_chess960_rights(task.game->start) && !plays_chess960_)
      return std::make_exception_ptr(GameError(fmt::format("{} does not play Chess960", name_)));
    const std::span requests =
        task.batch->requests().first(task.end_request()).subspan(task.first_request());
    std::string cause;
    for (int tries = 0; tries < 2; ++tries) {
      cause = search_game(*task.game, requests, task.results.subspan(task.first_request()), stop);
      if (!cause.empty()) continue;
      count_finished(requests.size());
      return nullptr;
    }
    cause += ", also when started again";
    if (can_search_at_all(stop)) return std::make_exception_ptr(GameError(cause));
    const std::scoped_lock lock(mutex_);
    return breakdown_ = std::make_exception_ptr(EngineError(cause));
  }

  bool can_search_at_all(const std::stop_token& stop) {
    const SearchRequest request{.position = Position::start()};
    SearchResult result{};
    return search_game({request.position, {}, 0, 1}, {&request, 1}, {&result, 1}, stop).empty();
  }

  /// What went wrong, if anything did.
  std::string search_game(const Batch::Game& game, std::span<const SearchRequest> requests,
                          std::span<SearchResult> results, const std::stop_token& stop) {
    try {
      with_engine(stop,
                  [&](Engine& engine) { client_.search(engine, game, requests, results, stop); });
      return "";
    } catch (const LimitError&) {
      throw;
    } catch (const EngineError& error) {
      return error.what();
    }
  }

  BackendOptions options_;
  SearchClient client_;
  std::string name_;
  bool plays_chess960_ = false;
  Pool<Engine> engines_;
  std::mutex mutex_;
  std::exception_ptr breakdown_;  // why it is no longer asked
};

}  // namespace

std::unique_ptr<Backend> make_backend(const BackendOptions& options, const std::stop_token& stop) {
  return std::make_unique<EngineBackend>(options, stop);
}

}  // namespace warpmate::uci
