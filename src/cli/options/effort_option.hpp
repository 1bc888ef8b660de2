// `--effort` and `--nodes`.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "analysis/effort.hpp"
#include "cli/command.hpp"
#include "cli/terminal/figures.hpp"

namespace warpmate::cli {

class EffortOption {
 public:
  void declare(Arguments& arguments) {
    std::vector<std::string> names;
    std::vector<std::string> budgets;
    for (const Effort& effort : kEfforts) {
      names.emplace_back(effort.name);
      budgets.push_back(fmt::format("{} {}{}", effort.name, with_commas(effort.nodes),
                                    effort.name == name_ ? " (default)" : ""));
    }
    const std::string help =
        fmt::format("Choose how much to search. The average nodes per position are:\n{}",
                    fmt::join(budgets, ", "));
    arguments.choice({"--effort", "NAME", help}, names, name_);
    arguments.number(
        {"--nodes", "N", "Search N nodes per position on average, instead of using an effort"},
        {1, kMaxNodes}, nodes_);
    arguments.exclude("--effort", "--nodes");
  }

  [[nodiscard]] Effort effort() const {
    return nodes_ > 0 ? Effort::of_nodes(static_cast<std::uint32_t>(nodes_)) : effort_named(name_);
  }

 private:
  std::string name_{kStandard.name};
  std::int64_t nodes_ = 0;
};

}  // namespace warpmate::cli
