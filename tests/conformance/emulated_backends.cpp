#include "backend/gpu.hpp"
#include "backends.hpp"
#include "engine/loaded_networks.hpp"

namespace warpmate::testing {

std::vector<Candidate> candidates() {
  const auto open = [](std::string& /*reason*/) {
    return make_gpu_backend(embedded_networks(), survey_gpus().gpus.at(0),
                            {.streams = 2, .slice_nodes = 37});
  };
#ifdef WARPMATE_SIMT_PLAIN
  return {{"Emulator", open, 2, 400}};
#else
  return {{"Emulator", open, 1, 60}};
#endif
}

std::vector<PerftCandidate> perft_candidates() {
  const auto open = [](std::size_t hash_bytes, std::string& /*reason*/) {
    return make_gpu_counter(survey_gpus().gpus.at(0), {hash_bytes, 8 << 20});
  };
#ifdef WARPMATE_SIMT_PLAIN
  return {{"Emulator", open, 150, 4}};
#else
  return {{"Emulator", open, 15, 3}};
#endif
}

}  // namespace warpmate::testing
