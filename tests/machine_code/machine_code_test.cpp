// Runs the machine code that this build made, behind the real host code, against the CPU.
#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <random>

#include "backend/cpu.hpp"
#include "backend/gpu.hpp"
#include "engine/loaded_networks.hpp"
#include "engine/network_file.hpp"
#include "kernel_model/device.hpp"
#include "kernel_model/disassembler.hpp"
#include "kernel_model/perft_work.hpp"
#include "kernel_model/search_work.hpp"
#include "perft/cross_check.hpp"
#include "support/positions.hpp"
#include "support/random_network.hpp"

namespace warpmate::testing {
namespace {

using namespace kernel_model;

const std::vector<std::string> kNoDifference;

std::vector<std::string> search_differences(std::uint32_t nodes,
                                            const Networks& networks = embedded_networks()) {
  const std::unique_ptr<Backend> cpu = make_cpu_backend(networks, {});
  // Slices so short that most searches pause.
  const std::unique_ptr<Backend> gpu =
      make_gpu_backend(networks, survey_gpus().gpus.front(), {.slice_nodes = 37});
  std::vector<std::string> found = cross_check(*gpu, *cpu, trial_batch(random_games(1, 30), nodes));
  std::ranges::move(cross_check(*gpu, *cpu, crowded_batch(nodes)), std::back_inserter(found));
  return found;
}

std::vector<std::string> perft_differences(std::span<const Position> positions, int depth,
                                           std::size_t hash_bytes) {
  const GpuPerftOptions options{.hash_bytes = hash_bytes, .level_bytes = 8 << 20};
  return cross_check(*make_gpu_counter(survey_gpus().gpus.front(), options), positions, depth);
}

void expect_within_budget(const Measurement& measurement, const std::string& kernel) {
  const nlohmann::json budget =
      nlohmann::json::parse(std::ifstream(WARPMATE_SOURCE_DIR "/cuda/kernels/budgets.json"))
          .at(kernel)
          .at("sm_" + std::to_string(measurement.settings.architecture));
  const InstructionCounts total = measurement.profile.total();
  std::cout << as_text(measurement, 0);
  EXPECT_EQ(measurement.wrong, 0U);
  EXPECT_LE(measurement.each(total.issued), budget.at("instructions").get<double>());
  EXPECT_LE(measurement.each(total.on_alu), budget.at("alu_instructions").get<double>());
}

/// The parameter is the architecture.
class MachineCode : public ::testing::TestWithParam<int> {
 protected:
  void SetUp() override {
    if (!has_disassembler()) GTEST_SKIP() << "nvdisasm is not installed";
    device_.reset(card_);
  }

  void TearDown() override {
    for (const auto& [name, code] : sound_code_) device_.kernel(name).code = code;
  }

  /// Passes each of the kernel's instructions to `spoil`, until the end of the test.
  void plant(const std::string& name, const std::function<void(Instruction&)>& spoil) {
    std::vector<Instruction>& code = device_.kernel(name).code;
    sound_code_.emplace(name, code);
    std::ranges::for_each(code, spoil);
  }

  Device& device_ = Device::instance();
  CardSettings card_{.architecture = GetParam()};

 private:
  std::map<std::string, std::vector<Instruction>> sound_code_;
};

TEST_P(MachineCode, EveryKernelGivesTheResultsOfTheCpu) {
  EXPECT_EQ(search_differences(150), kNoDifference);
  EXPECT_EQ(search_differences(50, {&embedded_network()}), kNoDifference);
  std::vector<Position> positions;
  for (const PlayedGame& game : random_games(100, 60)) {
    positions.insert(positions.end(), game.positions.begin(), game.positions.end());
  }
  EXPECT_EQ(perft_differences(positions, 2, 0), kNoDifference);
  EXPECT_EQ(perft_differences(awkward_positions(), 3, 0), kNoDifference);
  EXPECT_EQ(perft_differences(std::vector{Position::start()}, 5, 1 << 20), kNoDifference);
  for (const std::string& name : device_.kernel_names()) {
    EXPECT_GT(device_.profile(name).total().issued, 0U) << name << " did not run";
  }
}

TEST_P(MachineCode, HiddenUnitsWrapAroundAsOnTheCpu) {
  const auto network = std::make_unique<Network>(embedded_network());
  std::mt19937 random(GetParam());
  // Any 16-bit weight may be in a file. Most sums of these wrap, and still land near the range that
  // is not clipped.
  const auto weight = [&] {
    return static_cast<std::int16_t>((random() % 2 << 15) + random() % 101 - 50);
  };
  for (Row& row : network->inputs) std::ranges::generate(row, weight);
  EXPECT_EQ(search_differences(20, {network.get()}), kNoDifference);
  for (Row& row : network->inputs) std::ranges::generate(row, std::ref(random));
  EXPECT_EQ(search_differences(20, {network.get()}), kNoDifference);
}

TEST_P(MachineCode, AnyWeightsOfTheLargeNetworkGiveTheScoresOfTheCpu) {
  EXPECT_EQ(search_differences(20, {&embedded_network(), random_large_network().get()}),
            kNoDifference);
}

TEST_P(MachineCode, TheCodeForDivergedLanesGivesTheSameResults) {
  // Before a collective, a branch asks whether the lanes are together. Here they always are.
  plant("search_kernel", [](Instruction& in) {
    if (in.has(Modifier::Conv)) in = parse_instruction("NOP");
    in.modifiers &= ~Instruction::flag(Modifier::Div);
  });
  EXPECT_EQ(search_differences(20), kNoDifference);
}

TEST_P(MachineCode, TheSearchKeepsItsBudget) {
  std::vector<SearchUnit> units;
  for (const char* fen : {"r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - -",
                          "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -",
                          "2r2rk1/pb3ppp/1p2pq2/8/3P4/P2B1N2/4QPPP/R4RK1 b - -",
                          "8/5pk1/4p1p1/R6p/4P3/r5P1/5PKP/8 w - -"}) {
    units.push_back({{{.position = from_fen(fen), .nodes = 2000}}, {}});
  }
  expect_within_budget(measure_search(units, 2000, embedded_networks(), card_), "search_kernel");
  expect_within_budget(measure_search(units, 2000, {&embedded_network()}, card_),
                       "small_search_kernel");
}

TEST_P(MachineCode, ThePerftLeavesKeepTheirBudget) {
  expect_within_budget(measure_perft(Position::start(), {.plies = 4, .tiles = 128}, card_),
                       "two_plies_kernel");
}

TEST_P(MachineCode, AFaultInTheSearchWouldShow) {
  plant("search_kernel", [](Instruction& in) {
    // These limit the hidden units, on sm_90 and on sm_86.
    in.modifiers &= ~Instruction::flag(Modifier::Relu);
    if (in.opcode == Opcode::I2ip) std::swap(in.operands[1], in.operands[2]);
  });
  EXPECT_NE(search_differences(1), kNoDifference);
}

TEST_P(MachineCode, AFaultInACountWouldShow) {
  plant("count_moves_kernel", [](Instruction& in) {
    if (in.opcode == Opcode::Popc) in.opcode = Opcode::Flo;
  });
  EXPECT_NE(perft_differences(awkward_positions(), 1, 0), kNoDifference);
}

TEST_P(MachineCode, AStrayStoreIsAnError) {
  plant("count_moves_kernel", [](Instruction& in) {
    if (in.opcode == Opcode::Store) in.operands[0].number += std::int64_t{1} << 30;
  });
  EXPECT_THROW(perft_differences(awkward_positions(), 1, 0), std::runtime_error);
}

TEST_P(MachineCode, AnUnknownInstructionIsAnError) {
  plant("count_moves_kernel", [](Instruction& in) {
    if (in.opcode == Opcode::Popc) in = parse_instruction("IADD3.SAT R0, R1, R2, RZ");
  });
  EXPECT_THROW(perft_differences(awkward_positions(), 1, 0), std::runtime_error);
}

INSTANTIATE_TEST_SUITE_P(Sm, MachineCode, ::testing::Values(86, 90),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace warpmate::testing
