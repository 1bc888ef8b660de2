// One kernel's profile on a known amount of work, and the figures that follow from it.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "kernel_model/kernel.hpp"
#include "kernel_model/profile.hpp"
#include "kernel_model/settings.hpp"

namespace warpmate::kernel_model {

struct Measurement {
  const Kernel& kernel;
  Profile profile;
  CardSettings settings;
  std::string item;  // what the work is counted in: "node" or "position"
  std::uint64_t items = 0;
  std::uint64_t leaves = 0;   // of a perft
  std::uint64_t results = 0;  // compared with the CPU's
  std::uint64_t wrong = 0;

  [[nodiscard]] double each(std::uint64_t count) const {
    return static_cast<double>(count) / static_cast<double>(items);
  }
  /// The most that ran at once.
  [[nodiscard]] int resident_warps() const { return static_cast<int>(profile.by_warps.size()) - 1; }
  /// While that many ran, which leaves out the end of a launch.
  [[nodiscard]] double instructions_per_cycle() const;
  /// On the whole card.
  [[nodiscard]] double items_per_second() const;
};

/// Each lists the `rows` functions with the most instructions.
std::string as_text(const Measurement& measurement, std::size_t rows);
std::string as_json_line(const Measurement& measurement, std::size_t rows);
/// The `rows` lines of source with the most instructions, in the order of the files.
std::string as_source_lines(const Measurement& measurement, std::size_t rows);
/// The code that ran, each instruction with how often it did and the lines that it comes from.
std::string as_listing(const Measurement& measurement);

}  // namespace warpmate::kernel_model
