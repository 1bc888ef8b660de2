#include "uci/client/backend.hpp"

#include <condition_variable>
#include <future>
#include <mutex>

#include "uci/client/search.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate::uci {
namespace {

class EngineBackend final : public Backend {
 public:
  EngineBackend(const BackendOptions& options, const std::stop_token& stop)
      : options_(options), idle_(options.processes) {
    idle_.back() = start(stop);
    name_ = idle_.back()->name();
  }

  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] Capacity appetite(std::uint32_t /*nodes*/) const override {
    return {options_.processes, 1};
  }

  std::vector<SearchResult> search(const Batch& batch, const std::stop_token& stop) override {
    std::vector<SearchResult> results(batch.jobs().size());
    std::atomic<std::size_t> next = 0;
    const auto serve = [&] {
      for (std::size_t game = next++; game < batch.games().size(); game = next++) {
        try {
          search_game(batch, batch.games()[game], results, stop);
        } catch (...) {
          next = batch.games().size();
          throw;
        }
      }
    };
    std::vector<std::future<void>> workers(
        std::min<std::size_t>(options_.processes, batch.games().size()));
    for (std::future<void>& worker : workers) worker = std::async(std::launch::async, serve);
    for (std::future<void>& worker : workers) worker.get();
    return results;
  }

  std::vector<Score> evaluate(std::span<const Position> /*positions*/) override {
    throw std::invalid_argument("a UCI engine gives no static scores");
  }

 private:
  /// One of the places for a process. It is empty until one is needed, and after a failure.
  class Loan {
   public:
    Loan(EngineBackend& owner, const std::stop_token& stop) : owner_(owner) {
      std::unique_lock lock(owner.mutex_);
      if (!owner.returned_.wait(lock, stop, [&] { return !owner.idle_.empty(); }))
        throw Cancelled();
      engine = std::move(owner.idle_.back());
      owner.idle_.pop_back();
    }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() {
      const std::scoped_lock lock(owner_.mutex_);
      owner_.idle_.push_back(std::move(engine));
      owner_.returned_.notify_one();
    }

    std::unique_ptr<Engine> engine;

   private:
    EngineBackend& owner_;
  };

  [[nodiscard]] std::unique_ptr<Engine> start(const std::stop_token& stop) const {
    EngineSettings settings = options_.engine;
    settings.wishes = {{"Threads", "1"}};
    return std::make_unique<Engine>(std::move(settings), stop);
  }

  void search_game(const Batch& batch, const Batch::Game& game, std::span<SearchResult> results,
                   const std::stop_token& stop) {
    Loan loan(*this, stop);
    for (bool is_retry = false;; is_retry = true) {
      try {
        // A process that is left in the middle of an answer must not be asked again.
        std::unique_ptr<Engine> engine = std::move(loan.engine);
        if (!engine) engine = start(stop);
        engine->tell("ucinewgame");
        engine->wait_until_ready(stop);
        for (std::size_t i = game.first_job; i < game.end_job; ++i) {
          results[i] = ask_to_search(*engine, game, batch.jobs()[i], options_.scale_percent, stop);
        }
        loan.engine = std::move(engine);
        count_finished(game.end_job - game.first_job);
        return;
      } catch (const EngineError& error) {
        if (is_retry) throw EngineError(std::string(error.what()) + ", also when started again");
      }
    }
  }

  BackendOptions options_;
  std::string name_;
  std::mutex mutex_;
  std::condition_variable_any returned_;
  std::vector<std::unique_ptr<Engine>> idle_;
};

}  // namespace

std::unique_ptr<Backend> make_backend(const BackendOptions& options, const std::stop_token& stop) {
  return std::make_unique<EngineBackend>(options, stop);
}

}  // namespace warpmate::uci
