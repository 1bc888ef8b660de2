// warpmate_kernel_model runs a kernel's real machine code against the CPU, counts its instructions,
// and times them on a model. See docs/gpu-model.md.
#include <fmt/format.h>

#include <filesystem>

#include "effort_option.hpp"
#include "engine/loaded_networks.hpp"
#include "kernel_model/perft_work.hpp"
#include "kernel_model/search_work.hpp"
#include "warpmate/notation/fen.hpp"

namespace warpmate::kernel_model {
namespace {

struct Options {
  std::string kernel;
  std::string input;  // games for the search, and a FEN for perft
  CardSettings card;
  GameSample games;
  TreeSample tree;
  std::vector<int> warps{0};
  int units = 0;
  int slice = 4096;
  std::string saved_units;
  int rows = 45;
  int lines = 0;
  bool json = false;
  bool listing = false;
};

void declare(CLI::App& app, Options& o) {
  CardSettings& card = o.card;
  const auto number = [&](const char* name, auto& value, const char* help,
                          const CLI::Validator& range = CLI::NonNegativeNumber) {
    app.add_option(name, value, help)->check(range)->capture_default_str();
  };
  app.add_option("KERNEL", o.kernel)->required()->check(CLI::IsMember({"search", "perft"}));
  app.add_option("INPUT", o.input, "Games for the search, or a FEN for perft");
  app.add_flag("--json", o.json, "Print the figures as one line of JSON");
  app.add_flag("--listing", o.listing, "List each instruction that ran");
  app.add_option("--warps", o.warps,
                 "Measure with each of these numbers of warps; 0 is as many as fit")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::NonNegativeNumber);
  app.add_option("--saved-units", o.saved_units,
                 "Keep the units in this file, so that the next run skips annotating");
  o.games.effort = kStandard;
  add_effort_options(app, o.games.effort);
  number("--rows", o.rows, "List so many functions");
  number("--lines", o.lines, "List so many lines of source");
  number("--games", o.games.games, "Annotate so many games");
  number("--every", o.games.every, "Take one game in so many", CLI::PositiveNumber);
  number("--architecture", card.architecture,
         "86 counts the code for sm_86, with the times of an H100");
  number("--seed", o.games.seed, "Seed for drawing the work");
  number("--units", o.units, "Search so many units; 0 fills the multiprocessor");
  number("--slice", o.slice, "Nodes to search in each unit", CLI::PositiveNumber);
  number("--plies", o.tree.plies, "The level of perft's tree to draw from");
  number("--tiles", o.tree.tiles, "Runs of 32 positions for perft", CLI::PositiveNumber);
  number("--multiprocessors", card.multiprocessors, "In the whole card", CLI::PositiveNumber);
  number("--gigahertz", card.gigahertz, "The clock");
  number("--shared-latency", card.shared_latency, "In cycles");
  number("--l1-latency", card.l1_latency, "In cycles");
  number("--l2-latency", card.l2_latency, "In cycles");
  number("--dram-latency", card.dram_latency, "In cycles");
  number("--l2-megabytes", card.l2_megabytes, "The part of L2 that one multiprocessor can use");
  number("--l2-bandwidth", card.l2_bandwidth, "TB/s for the whole card");
  number("--dram-bandwidth", card.dram_bandwidth, "TB/s for the whole card");
  app.add_flag("--store-evicts", card.store_evicts, "A store removes its sector from L1");
  number("--branch-penalty", card.branch_penalty, "In cycles");
  number("--i0-kilobytes", card.i0_kilobytes, "The first instruction cache");
  number("--i0-miss", card.i0_miss, "In cycles");
  number("--i1-kilobytes", card.i1_kilobytes, "The second instruction cache");
  number("--i1-miss", card.i1_miss, "In cycles");
  app.callback([&o] { o.tree.seed = o.games.seed; });
  app.footer("docs/gpu-model.md explains the model.");
}

std::vector<SearchUnit> units_for(const Options& o) {
  constexpr int kDrawn = 1024;
  if (std::filesystem::exists(o.saved_units)) return load_units(o.saved_units);
  std::vector<SearchUnit> units = draw_units(o.input, o.games, std::max(o.units, kDrawn));
  if (!o.saved_units.empty()) save_units(units, o.saved_units);
  return units;
}

/// Measures for each number of warps. False if a result was wrong.
bool report(const Options& o, const std::function<Measurement(const CardSettings&)>& measure) {
  bool is_right = true;
  for (const int warps : o.warps) {
    CardSettings card = o.card;
    card.warps = warps;
    const Measurement measurement = measure(card);
    fmt::print("{}", (o.json ? as_json_line : as_text)(measurement, o.rows));
    if (o.lines > 0) fmt::print("{}", as_source_lines(measurement, o.lines));
    if (o.listing) fmt::print("{}", as_listing(measurement));
    is_right &= measurement.wrong == 0;
  }
  return is_right;
}

bool run(const Options& o) {
  if (o.kernel == "search") {
    if (o.input.empty()) throw std::invalid_argument("the search needs a file of games");
    const std::vector<SearchUnit> units = units_for(o);
    const Networks networks = default_networks(o.games.effort.uses_large_network).view();
    return report(o, [&](CardSettings card) {
      const std::size_t count =
          std::min<std::size_t>(o.units > 0 ? o.units : units_to_fill(card), units.size());
      // The other units stand for the work of the rest of the card.
      if (networks.large != nullptr)
        card.row_ranks = rank_rows(std::span(units).subspan(count), o.slice);
      return measure_search(std::span(units).first(count), o.slice, networks, card);
    });
  }
  const ParsedFen root = parse_fen(o.input.empty() ? kStartFen : o.input);
  if (!root.ok()) throw std::invalid_argument("the FEN is invalid");
  return report(
      o, [&](const CardSettings& card) { return measure_perft(root.position, o.tree, card); });
}

}  // namespace
}  // namespace warpmate::kernel_model

int main(int count, char** words) {
  using namespace warpmate::kernel_model;
  return warpmate::run_tool(
      "warpmate_kernel_model", "Runs a kernel's machine code, counts it, and times it on a model.",
      count, words, declare, [](const Options& options) { return run(options) ? 0 : 1; });
}
