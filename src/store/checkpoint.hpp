// The file from which `annotate --resume` goes on. docs/formats.md describes it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/output.hpp"
#include "pipeline/totals.hpp"

namespace warpmate {

/// All that decides a job's output apart from its input, by the words that a message uses for each.
using Settings = std::map<std::string, std::string>;

/// The name of the first that differs; empty if none does. One that is absent counts as empty.
std::string first_difference(Settings one, Settings other);

struct Checkpoint {
  static constexpr int kVersion = 1;

  Settings settings;
  std::vector<std::uint64_t> input_sizes;      // 0 for a pipe
  std::vector<std::uint32_t> input_checksums;  // none if they were not known yet
  InputMark mark;
  Totals::Named totals;
  std::vector<io::OutputState> outputs;
  bool is_finished = false;  // so that only the renaming is left
};

void write_checkpoint(const std::string& path, const Checkpoint& checkpoint);
/// Nothing if there is no such file. Throws, naming the cause, for a damaged or a newer one.
std::optional<Checkpoint> read_checkpoint(const std::string& path);

}  // namespace warpmate
