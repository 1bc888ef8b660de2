// `--effort` and `--nodes`, for the models of a GPU.
#pragma once

#include "analysis/effort.hpp"
#include "command_line.hpp"

namespace warpmate {

inline void add_effort_options(CLI::App& app, Effort& effort) {
  app.add_option_function<std::string>(
      "--effort", [&effort](const std::string& name) { effort = effort_named(name); },
      "As for annotate");
  app.add_option_function<std::uint32_t>(
         "--nodes", [&effort](std::uint32_t nodes) { effort = Effort::of_nodes(nodes); },
         "As for annotate")
      ->check(CLI::Range(1U, kMaxNodes))
      ->excludes("--effort");
}

}  // namespace warpmate
