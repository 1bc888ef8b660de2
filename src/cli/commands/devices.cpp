#include <fmt/core.h>

#include <cstdio>

#include "backend/cpu.hpp"
#include "backend/gpu.hpp"
#include "cli/commands/commands.hpp"
#include "cli/terminal/figures.hpp"

namespace warpmate::cli {
namespace {

std::string line_for(const GpuInfo& gpu) {
  constexpr int kMebibyteBits = 20;
  return fmt::format("cuda:{}  {}, sm_{}, {}, {} MiB{}", gpu.ordinal, gpu.name, gpu.capability,
                     count_of(gpu.multiprocessors, "multiprocessor"),
                     with_commas(gpu.memory >> kMebibyteBits),
                     gpu.problem.empty() ? "" : "; unusable: " + gpu.problem);
}

class Devices final : public Command {
 public:
  [[nodiscard]] Description describe() const override {
    return {"devices",
            "List this machine's CPU and GPUs, or say why no GPU can be used",
            {"warpmate devices"}};
  }

  void declare(Arguments& /*arguments*/) override {}

  ExitCode run(const std::stop_token& /*stop*/) override {
    std::printf("cpu     %s, %s\n", count_of(available_cores(), "thread").c_str(),
                std::string(supported_instruction_sets().front().name).c_str());
    const GpuSurvey survey = survey_gpus();
    for (const GpuInfo& gpu : survey.gpus) std::puts(line_for(gpu).c_str());
    if (survey.gpus.empty()) std::printf("No GPU: %s\n", survey.problem.c_str());
    return ExitCode::Done;
  }
};

}  // namespace

std::unique_ptr<Command> make_devices() { return std::make_unique<Devices>(); }

}  // namespace warpmate::cli
