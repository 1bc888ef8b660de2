// A program that was written for release 0.1. It must keep compiling as it is.
#include <cstdio>
#include <vector>

#include "warpmate/analysis/analyse.hpp"
#include "warpmate/analysis/story.hpp"
#include "warpmate/backend/cpu.hpp"
#include "warpmate/backend/fleet.hpp"
#include "warpmate/engine/network_file.hpp"
#include "warpmate/engine/perft.hpp"
#include "warpmate/notation/san.hpp"
#include "warpmate/perft/counter.hpp"
#include "warpmate/pipeline/devices.hpp"

namespace {

using namespace warpmate;

class OwnBackend final : public Backend {
 public:
  [[nodiscard]] std::string name() const override { return "own"; }
  [[nodiscard]] Appetite appetite(std::uint32_t nodes) const override {
    return inner_->appetite(nodes);
  }
  std::vector<SearchResult> search(const Batch& batch, const std::stop_token& stop) override {
    return inner_->search(batch, stop);
  }
  std::vector<Score> evaluate(std::span<const Position> positions) override {
    return inner_->evaluate(positions);
  }

 private:
  std::unique_ptr<Backend> inner_ = make_cpu_backend(embedded_network(), {});
};

class OwnCounter final : public PerftCounter {
 public:
  [[nodiscard]] std::string name() const override { return "own"; }
  [[nodiscard]] Appetite appetite() const override { return inner_->appetite(); }
  std::vector<Count> count(std::span<const Position> positions, int depth,
                           const std::stop_token& stop) override {
    return inner_->count(positions, depth, stop);
  }

 private:
  std::unique_ptr<PerftCounter> inner_ = make_cpu_counter({});
};

}  // namespace

int main() {
  const std::vector<const char*> score{"e4", "e5", "Qh5", "Nc6", "Bc4", "Nf6", "Qxf7#"};
  std::vector<Move> moves;
  Position position = Position::start();
  for (const char* const san : score)
    position = position.after(moves.emplace_back(parse_san(san, position).move));

  auto backends = DeviceChoice("auto", 0).open(/*input_is_large=*/true, embedded_network());
  backends.insert(backends.begin(), std::make_unique<OwnBackend>());
  backends = make_fleet(std::move(backends), FleetOptions{});
  const std::vector<MainLine> games{{Position::start(), moves}};
  const GameNotes notes = analyse(games, {.nodes = 2000}, *backends.front(), {}).front();
  std::vector<std::optional<Eval>> evals{notes.start_eval};
  for (const MoveNote& note : notes.moves) evals.push_back(note.eval);
  const Story story = tell_story({Position::start(), moves, evals});
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    const ToldMove& told = story.moves[ply];
    if (told.cost && told.cost->judgement == Judgement::Blunder)
      std::printf("%s?? %s\n", score[ply], notes.moves[ply].reason.c_str());
  }

  const Position start = Position::start();
  std::printf("%d %d\n", static_cast<int>(perft(start, 3)),
              static_cast<int>(OwnCounter().count({&start, 1}, 4, {}).front()));
}
