// Holds every back end to the results of the plainest: one thread, no vector code.
#include <gtest/gtest.h>

#include <future>

#include "analysis/analyse.hpp"
#include "backend/cpu.hpp"
#include "backends.hpp"
#include "engine/loaded_networks.hpp"
#include "engine/network_file.hpp"
#include "support/positions.hpp"
#include "warpmate/base/cancelled.hpp"

namespace warpmate::testing {
namespace {

Backend& reference() {
  static const std::unique_ptr<Backend> backend = make_cpu_backend(
      embedded_networks(), {.instruction_set = supported_instruction_sets().back()});
  return *backend;
}

Batch batch_of(const Position& position, std::uint32_t nodes) {
  Batch batch;
  const SearchRequest request{.position = position, .nodes = nodes};
  batch.add_unit({&request, 1});
  return batch;
}

class Conformance : public ::testing::TestWithParam<Candidate> {
 protected:
  void SetUp() override {
    std::string reason;
    backend_ = GetParam().open(reason);
    if (!backend_) GTEST_SKIP() << reason;
  }

  std::unique_ptr<Backend> backend_;
};

TEST_P(Conformance, SearchesAndScoresAlike) {
  const Batch batch = trial_batch(play_games(GetParam().games, reference()), GetParam().nodes);
  EXPECT_EQ(cross_check(*backend_, reference(), batch), std::vector<std::string>{});
  EXPECT_EQ(backend_->requests_finished(), 2 * batch.requests().size());
}

TEST_P(Conformance, SearchesCrowdedPositionsAlikeBesideOthers) {
  Batch batch = crowded_batch(GetParam().nodes);
  const SearchRequest longer{.position = Position::start(), .nodes = 3 * GetParam().nodes};
  batch.add_unit({&longer, 1});
  EXPECT_EQ(cross_check(*backend_, reference(), batch), std::vector<std::string>{});
}

TEST_P(Conformance, SearchesRandomPlayAlike) {
  std::vector<PlayedGame> games = random_games(7 * GetParam().games, 8);
  const Batch batch = trial_batch(games, GetParam().nodes / 4);
  EXPECT_EQ(cross_check(*backend_, reference(), batch), std::vector<std::string>{});
}

TEST_P(Conformance, AnnotatesAlike) {
  const PlayedGame game = game_of(kStartFen,
                                  "e2e4 e7e5 g1f3 d7d6 f1c4 c8g4 b1c3 g7g6 f3e5 g4d1 "
                                  "c4f7 e8e7 c3d5");
  const MainLine line{game.positions.front(), game.moves};
  const AnalysisSettings settings{.nodes = GetParam().nodes};
  EXPECT_TRUE(analyse({&line, 1}, settings, *backend_, {}) ==
              analyse({&line, 1}, settings, reference(), {}));
}

TEST_P(Conformance, ServesSeveralCallersAtOnce) {
  const std::vector<Position> positions = awkward_positions();
  std::vector<std::future<bool>> callers(5);
  for (std::size_t i = 0; i < callers.size(); ++i) {
    callers[i] = std::async(std::launch::async, [&, i] {
      const Batch batch = batch_of(positions[i], GetParam().nodes << i);
      return backend_->search(batch, {}) == reference().search(batch, {});
    });
  }
  for (std::future<bool>& caller : callers) EXPECT_TRUE(caller.get());
}

TEST_P(Conformance, AnswersNothingToNothing) {
  EXPECT_TRUE(backend_->search(Batch{}, {}).empty());
  EXPECT_TRUE(backend_->evaluate({}).empty());
}

TEST_P(Conformance, StopsWhenAskedAndWorksAfterwards) {
  const std::stop_source source;
  source.request_stop();
  EXPECT_THROW(backend_->search(batch_of(Position::start(), kMaxNodes), source.get_token()),
               Cancelled);
  const Batch batch = batch_of(awkward_positions().front(), GetParam().nodes);
  EXPECT_TRUE(backend_->search(batch, {}) == reference().search(batch, {}));
}

TEST_P(Conformance, ADifferenceWouldShow) {
  const Batch batch = batch_of(Position::start(), 1);
  EXPECT_FALSE(cross_check(*backend_, *make_cpu_backend({&embedded_network()}, {}), batch).empty());
}

INSTANTIATE_TEST_SUITE_P(Every, Conformance, ::testing::ValuesIn(candidates()),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace warpmate::testing
