// Holds one back end to the results of another.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include "backend/self_play.hpp"

namespace warpmate {

/// A device has given a wrong result. No other takes over during a job, since nothing that this one
/// has done can be trusted.
struct Disagreement : std::runtime_error {
  using std::runtime_error::runtime_error;

  static Disagreement in_trial(const std::string& device, const std::string& difference);
  static Disagreement in_job(const std::string& device, const std::string& difference);
};

/// Positions that reach the corners of the rules and of the search's fixed arrays.
std::vector<Position> awkward_positions();

/// The awkward positions of up to 32 pieces and every position of `games`, with their histories,
/// with budgets up to `nodes`, in units of several lengths, and with every way of restricting the
/// root's moves.
Batch trial_batch(std::span<const PlayedGame> games, std::uint32_t nodes);

/// The awkward positions of more pieces. A GPU searches a whole launch with a slower kernel while
/// one of these is in it, so beside them the usual kernel would hardly be tried.
Batch crowded_batch(std::uint32_t nodes);

/// A sentence for each of these that is not as expected.
std::vector<std::string> differences_in(std::span<const SearchRequest> requests,
                                        std::span<const SearchResult> found,
                                        std::span<const SearchResult> expected);
std::vector<std::string> differences_in(std::span<const Position> positions,
                                        std::span<const Score> found,
                                        std::span<const Score> expected);

/// A sentence for each search and each static score that differs between the two.
std::vector<std::string> cross_check(Backend& tested, Backend& reference, const Batch& batch,
                                     const std::stop_token& stop = {});

/// Cross-checks some hundred short searches, which take a core a twentieth of a second. Throws
/// Disagreement at a difference.
void try_out(Backend& tested, Backend& reference);

/// Which tasks are repeated: the first of each call, and one in `every` after it.
struct Sampling {
  std::size_t every;
  /// While so many wait for their check, no more are chosen.
  std::size_t most_waiting;
  int threads;
};

/// A task in a thousand keeps about a quarter of a core busy beside the fastest card.
inline constexpr Sampling kLightSampling{1000, 1, 1};
inline constexpr Sampling kThoroughSampling{200, SIZE_MAX, 2};

/// Has `reference` repeat a sample, and throws Disagreement at a difference.
std::unique_ptr<Backend> make_cross_checked(std::unique_ptr<Backend> tested,
                                            std::unique_ptr<Backend> reference, Sampling sampling);

}  // namespace warpmate
