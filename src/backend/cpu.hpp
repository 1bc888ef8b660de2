// The back end that searches on this machine's cores.
#pragma once

#include <memory>

#include "backend/backend.hpp"
#include "backend/instruction_set.hpp"

namespace warpmate {

struct CpuOptions {
  int threads = 1;
  InstructionSet instruction_set = supported_instruction_sets().front();
  /// Nodes between looks at the stop token.
  std::uint32_t slice_nodes = 16'384;
  /// Whether its threads run at a low priority, as they should beside those that serve a GPU.
  bool gives_way = false;
};

/// The networks must outlive the back end.
std::unique_ptr<Backend> make_cpu_backend(const Networks& networks, const CpuOptions& options);

/// "cpu (16 threads, AVX2)"
inline std::string cpu_name(int threads, std::string_view code) {
  return "cpu (" + std::to_string(threads) + (threads == 1 ? " thread, " : " threads, ") +
         std::string(code) + ")";
}

/// The cores that are this process's to use, by its affinity mask, its cgroup and its scheduler.
int available_cores();

}  // namespace warpmate
