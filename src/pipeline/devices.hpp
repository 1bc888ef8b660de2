// From `--device` and `--threads` to back ends.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "backend/failover.hpp"
#include "backend/gpu.hpp"
#include "engine/loaded_networks.hpp"

namespace warpmate {

/// What the user asked for. Construction throws if `device` is not auto, cpu or cuda[:0,1].
class DeviceChoice {
 public:
  using Notify = std::function<void(const std::string& sentence)>;

  /// `threads` of 0 stands for `available_cores()`. More than can run at once are not started.
  DeviceChoice(const std::string& device, int threads);

  [[nodiscard]] int threads() const { return threads_; }

  /// How many positions of `nodes` each an input needs before a GPU repays starting it. Read
  /// ahead that far to answer `open`; it is 0 when the answer does not matter.
  [[nodiscard]] std::size_t large_input(std::uint32_t nodes) const;
  /// At least one back end. Throws, naming the cause, when a GPU that was asked for is unusable.
  [[nodiscard]] std::vector<std::unique_ptr<Backend>> open(
      bool input_is_large, const Networks& networks, const FailoverOptions& options = {}) const;
  /// Calls `open` for each GPU that a job should use. Under `auto`, `notify` hears of each GPU that
  /// is passed over for a fault, such as an exception from `open`. Otherwise that is thrown.
  void for_each_gpu(bool input_is_large, const std::function<void(const GpuInfo&)>& open,
                    const Notify& notify) const;
  /// The usable GPUs among those asked for; unless they were listed, only this rank's share of
  /// them. Throws as `open` does.
  [[nodiscard]] std::vector<GpuInfo> gpus(const Notify& notify = {}) const;
  /// False when only GPUs were asked for.
  [[nodiscard]] bool allows_cpu() const { return kind_ != Kind::Cuda; }

  /// Whether each GPU must pass a trial against the CPU before it is used. Only tests and models of
  /// a card turn that off.
  bool tries_gpus = true;

 private:
  enum class Kind : std::uint8_t { Auto, Cpu, Cuda };

  Kind kind_ = Kind::Auto;
  std::vector<int> ordinals_;  // empty for every GPU
  int threads_;
};

}  // namespace warpmate
