#include "kernel_model/search_work.hpp"

#include <algorithm>
#include <fstream>
#include <numeric>
#include <random>
#include <stdexcept>

#include "backend/cpu.hpp"
#include "backend/gpu.hpp"
#include "engine/loaded_networks.hpp"
#include "game/checked_game.hpp"
#include "io/input.hpp"
#include "io/output.hpp"
#include "kernel_model/device.hpp"
#include "kernels/search.hpp"

namespace warpmate::kernel_model {
namespace {

/// Searches on the CPU, and keeps each unit with its number of nodes.
class Recorder final : public Backend {
 public:
  explicit Recorder(const Networks& networks) : cpu_(make_cpu_backend(networks, {})) {}

  [[nodiscard]] std::string name() const override { return cpu_->name(); }
  [[nodiscard]] Capacity capacity(std::uint32_t nodes) const override {
    return cpu_->capacity(nodes);
  }
  std::vector<Score> evaluate(std::span<const Position> positions) override {
    return cpu_->evaluate(positions);
  }

  void serve(TaskSource& tasks, std::uint32_t /*nodes*/, const std::stop_token& stop) override {
    while (std::optional<Task> task = tasks.next(stop)) {
      const Batch batch = task->batch->only(task->units);
      units.push_back({{batch.requests().begin(), batch.requests().end()},
                       {batch.history().begin(), batch.history().end()},
                       {batch.hints().begin(), batch.hints().end()}});
      weights.push_back(0);
      std::size_t request = task->first_request();
      for (const SearchResult& result : cpu_->search(batch, stop)) {
        task->results[request++] = result;
        weights.back() += result.nodes;
      }
      tasks.finish(std::move(*task));
    }
  }

  std::vector<SearchUnit> units;
  std::vector<double> weights;

 private:
  std::unique_ptr<Backend> cpu_;
};

void add_unit(Batch& batch, SearchUnit unit) {
  const std::uint32_t first_key = batch.add_history(unit.history);
  for (SearchRequest& request : unit.requests) request.history_begin += first_key;
  batch.add_unit(unit.requests, unit.hints);
}

/// The unit as far as its first `nodes`, if its requests go as `results` say. A hash table's size
/// follows from the budgets, so what is cut from them goes to a last request that has no move to
/// try.
SearchUnit cut_short(const SearchUnit& unit, std::uint32_t nodes,
                     std::span<const SearchResult> results) {
  static const Position mated = parse_fen("k7/1Q6/1K6/8/8/8/8/8 b - -").position;
  SearchUnit beginning{{}, unit.history, unit.hints};
  std::uint64_t cut = 0;
  for (std::size_t i = 0; i < unit.requests.size(); ++i) {
    SearchRequest request = unit.requests[i];
    cut += std::min(request.nodes, 2 * request.soft_nodes);
    if (nodes == 0) continue;
    request.nodes = std::min(request.nodes, nodes);
    cut -= std::min(request.nodes, 2 * request.soft_nodes);
    nodes -= std::min(results[i].nodes, nodes);
    beginning.requests.push_back(request);
  }
  if (cut > 0) {
    const auto rest = static_cast<std::uint32_t>(std::min<std::uint64_t>(cut, kMaxNodes));
    beginning.requests.push_back({.position = mated, .nodes = rest});
  }
  return beginning;
}

SearchUnit beginning_of(const SearchUnit& unit, std::uint32_t nodes, Backend& cpu) {
  // No request needs to be tried beyond `nodes`, and whole ones would take longer than the model.
  Batch trial;
  add_unit(trial, cut_short(unit, nodes, std::vector<SearchResult>(unit.requests.size())));
  return cut_short(unit, nodes, cpu.search(trial, {}));
}

template <typename T>
void write_values(const std::vector<T>& values, io::Output& file) {
  const std::array<std::size_t, 2> sizes{values.size(), sizeof(T)};
  file.write({reinterpret_cast<const char*>(&sizes), sizeof sizes});
  file.write({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
}

template <typename T>
std::vector<T> read_values(std::string_view& bytes) {
  std::array<std::size_t, 2> sizes{};
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&sizes), sizeof sizes));
  if (sizes[1] != sizeof(T) || sizes[0] > bytes.size() / sizeof(T)) {
    throw std::runtime_error("the saved units are damaged, or of another build");
  }
  std::vector<T> values(sizes[0]);
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(values.data()), sizes[0] * sizeof(T)));
  return values;
}

}  // namespace

std::vector<SearchUnit> draw_units(const std::string& path, const GameSample& sample, int count) {
  Recorder recorder(default_networks(sample.effort.uses_large_network).view());
  io::Input input(path, "", {});
  pgn::Splitter splitter(input);
  for (int number = 0, taken = 0; taken < sample.games; ++number) {
    std::optional<pgn::Record> record = splitter.next_game();
    if (!record) break;
    if (number % sample.every != 0) continue;
    CheckedGame game;
    game.record = std::move(*record);
    check(game);
    if (game.status != GameStatus::Ok) continue;
    const MainLine line{game.start, game.moves};
    analyse({&line, 1}, sample.effort.applied_to({}), recorder, {});
    ++taken;
  }
  if (recorder.units.empty()) throw std::invalid_argument(path + " has no game to search");
  std::mt19937 random(sample.seed);
  std::discrete_distribution<std::size_t> draw(recorder.weights.begin(), recorder.weights.end());
  std::vector<SearchUnit> drawn(count);
  for (SearchUnit& unit : drawn) unit = recorder.units[draw(random)];
  return drawn;
}

void save_units(std::span<const SearchUnit> units, const std::string& path) {
  io::Output file(path);
  for (const SearchUnit& unit : units) {
    write_values(unit.requests, file);
    write_values(unit.history, file);
    write_values(unit.hints, file);
  }
  file.commit();
}

std::vector<SearchUnit> load_units(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  const std::string bytes{std::istreambuf_iterator<char>(file), {}};
  std::vector<SearchUnit> units;
  for (std::string_view rest = bytes; !rest.empty();) {
    units.push_back(
        {read_values<SearchRequest>(rest), read_values<Key>(rest), read_values<Hint>(rest)});
  }
  return units;
}

std::vector<int> rank_rows(std::span<const SearchUnit> units, std::uint32_t nodes) {
  static std::vector<int> reads;
  static const InstructionSet real = supported_instruction_sets().front();
  reads.assign(large::kInputs, 0);
  InstructionSet counting = real;
  counting.large_code = [](const large::Network& network, large::SumsCache& cache,
                           const Position& position) {
    for (const Color viewer : {Color::White, Color::Black}) {
      const large::View view(viewer, position.king(viewer));
      const Position& last = cache.of(viewer, position.king(viewer)).position;
      large::Difference left(last, position, viewer);
      while (left.added != 0) ++reads[view.input(position, pop_square(left.added))];
      while (left.removed != 0) ++reads[view.input(last, pop_square(left.removed))];
    }
    return real.large_code(network, cache, position);
  };
  Batch batch;
  for (SearchUnit unit : units) {
    unit.requests.resize(1);
    unit.requests[0].nodes = std::min(unit.requests[0].nodes, nodes);
    add_unit(batch, unit);
  }
  make_cpu_backend(embedded_networks(), {.instruction_set = counting})->search(batch, {});

  std::vector<int> rows(reads.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::stable_sort(rows, std::greater{}, [](int row) { return reads[row]; });
  std::vector<int> ranks(rows.size());
  for (int rank = 0; rank < std::ssize(rows); ++rank) ranks[rows[rank]] = rank;
  return ranks;
}

int units_to_fill(const CardSettings& settings) {
  Device::instance().reset(settings);
  return gpu::search_warps_per_multiprocessor();
}

Measurement measure_search(std::span<const SearchUnit> units, std::uint32_t nodes,
                           const Networks& networks, const CardSettings& settings) {
  const std::unique_ptr<Backend> cpu = make_cpu_backend(networks, {});
  Batch batch;
  for (const SearchUnit& unit : units) add_unit(batch, beginning_of(unit, nodes, *cpu));
  const std::vector<SearchResult> expected = cpu->search(batch, {});

  Device& device = Device::instance();
  device.reset(settings);
  const std::vector<SearchResult> found =
      make_gpu_backend(networks, survey_gpus().gpus.front())->search(batch, {});
  const std::string kernel = networks.large != nullptr ? "search_kernel" : "small_search_kernel";
  Measurement measurement{device.kernel(kernel), device.profile(kernel), settings, "node"};
  measurement.results = expected.size();
  for (std::size_t i = 0; i < expected.size(); ++i) {
    measurement.items += expected[i].nodes;
    measurement.wrong += found[i] == expected[i] ? 0 : 1;
  }
  return measurement;
}

}  // namespace warpmate::kernel_model
