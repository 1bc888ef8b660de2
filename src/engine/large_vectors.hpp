// The large network's evaluation for each kind of x86 vector unit. The caller must know that the
// processor has it.
#pragma once

#include "engine/large_evaluate.hpp"

namespace warpmate::large {

int evaluate_with_avx2(const Network& network, SumsCache& cache, const Position& position);
int evaluate_with_avx512(const Network& network, SumsCache& cache, const Position& position);
int evaluate_with_vnni(const Network& network, SumsCache& cache, const Position& position);

}  // namespace warpmate::large
