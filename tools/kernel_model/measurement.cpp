#include "kernel_model/measurement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace warpmate::kernel_model {
namespace {

constexpr std::array<std::string_view, kPipes> kPipeNames{"ALU",     "multiplier", "bits", "memory",
                                                          "uniform", "branch",     "other"};

double ratio(std::uint64_t part, std::uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(std::max<std::uint64_t>(whole, 1));
}

using Rows = std::vector<std::pair<std::string, InstructionCounts>>;

/// An instruction counts for every function, or line, that it is inlined in.
Rows top_rows(const Measurement& m, std::vector<std::string> Instruction::* names,
              std::size_t rows) {
  std::map<std::string, InstructionCounts> all;
  for (std::size_t i = 0; i < m.profile.instructions.size(); ++i) {
    for (const std::string& name : m.kernel.code[i].*names) all[name] += m.profile.instructions[i];
  }
  Rows top(all.begin(), all.end());
  std::ranges::stable_sort(top, std::greater{}, [](const auto& row) { return row.second.issued; });
  top.resize(std::min(top.size(), rows));
  return top;
}

/// The size of the lines of code that make up 99% of what runs.
std::size_t hot_bytes(const Profile& profile) {
  constexpr std::size_t kLineInstructions = 8;
  constexpr std::size_t kLineBytes = 128;
  std::vector<std::uint64_t> lines(profile.instructions.size() / kLineInstructions + 1);
  for (std::size_t i = 0; i < profile.instructions.size(); ++i) {
    lines[i / kLineInstructions] += profile.instructions[i].issued;
  }
  std::ranges::sort(lines, std::greater{});
  const std::uint64_t wanted = profile.total().issued * 99 / 100;
  std::size_t hot = 0;
  for (std::uint64_t sum = 0; sum < wanted; ++hot) sum += lines[hot];
  return hot * kLineBytes;
}

std::string counted_text(const Measurement& m) {
  const Profile& profile = m.profile;
  const InstructionCounts total = profile.total();
  std::array<std::uint64_t, kPipes> by_pipe{};
  for (std::size_t i = 0; i < profile.instructions.size(); ++i) {
    by_pipe[static_cast<int>(m.kernel.code[i].pipe)] += profile.instructions[i].issued;
  }
  std::array<std::string, kPipes> pipes;
  for (int i = 0; i < kPipes; ++i) {
    pipes[i] = fmt::format("{} {:.1f}", kPipeNames[i], m.each(by_pipe[i]));
  }
  return fmt::format(
      "Counted, a {}: {:.1f} warp instructions: {}\n"
      "  {:.1f} lanes active; {:.0f}% the same in all lanes; {:.1f} jumps; {} diverged syncs in "
      "all\n"
      "  global loads {:.1f} through L1 and {:.1f} past it; global stores {:.1f}; shared {:.1f}\n"
      "  {} registers; {} KB of code, of which {} KB are 99% of what runs\n",
      m.item, m.each(total.issued), fmt::join(pipes, ", "), ratio(total.lanes, total.issued),
      100 * ratio(total.same, total.issued), m.each(profile.jumps), profile.diverged_syncs,
      m.each(profile.cached_loads), m.each(profile.uncached_loads), m.each(profile.stores),
      m.each(profile.shared_accesses), m.kernel.registers, m.kernel.code.size() * 16 / 1024,
      hot_bytes(profile) / 1024);
}

std::string modelled_text(const Measurement& m) {
  using enum Level;
  const Profile& profile = m.profile;
  const InstructionCounts total = profile.total();
  // Each of the four ALUs takes an instruction every other cycle.
  const double alu_share = m.instructions_per_cycle() * ratio(total.on_alu, total.issued) / 2;
  const std::string leaves =
      m.leaves > 0
          ? fmt::format(", or {:.0f} G leaves/s", m.items_per_second() * m.each(m.leaves) / 1e9)
          : "";
  return fmt::format(
      "Modelled: loads served by L1 ({} KB) {:.1f}, L2 {:.1f}, DRAM {:.2f}; {:.0f} B of L2 "
      "traffic, {:.0f} B of DRAM's\n"
      "  waits for a load: shared {:.1f}, L1 {:.1f}, L2 {:.1f}, DRAM {:.2f}; {:.0f} of a warp's "
      "{:.0f} cycles\n"
      "  {} warps: {:.2f} instructions a cycle of 4; ALU {:.0f}% busy; {:.1f} M {}s/s on the "
      "card{}\n",
      profile.l1_kilobytes, m.each(profile.served[L1]), m.each(profile.served[L2]),
      m.each(profile.served[Dram]), m.each(profile.l2_bytes), m.each(profile.dram_bytes),
      m.each(profile.waits[Shared]), m.each(profile.waits[L1]), m.each(profile.waits[L2]),
      m.each(profile.waits[Dram]), m.each(total.load_cycles), m.each(total.cycles),
      m.resident_warps(), m.instructions_per_cycle(), 100 * alu_share, m.items_per_second() / 1e6,
      m.item, leaves);
}

std::string table(const Measurement& m, const std::string& title, const Rows& rows) {
  if (rows.empty()) return "";
  std::string text = fmt::format("{:48} {:>7} {:>7} {:>6} {:>6} {:>6} {:>6} {:>6}\n",
                                 title + ", with all that is inlined in it", "instr", "ALU",
                                 "lanes", "same%", "time%", "waits", "L2 B");
  const std::uint64_t cycles = m.profile.total().cycles;
  for (const auto& [name, counts] : rows) {
    text += fmt::format("{:48} {:7.1f} {:7.1f} {:6.1f} {:6.0f} {:6.1f} {:6.1f} {:6.0f}\n", name,
                        m.each(counts.issued), m.each(counts.on_alu),
                        ratio(counts.lanes, counts.issued), 100 * ratio(counts.same, counts.issued),
                        100 * ratio(counts.cycles, cycles), m.each(counts.load_waits),
                        m.each(counts.l2_bytes));
  }
  return text;
}

}  // namespace

double Measurement::instructions_per_cycle() const {
  return ratio(profile.by_warps.back().issued, profile.by_warps.back().cycles);
}

double Measurement::items_per_second() const {
  return instructions_per_cycle() * settings.gigahertz * 1e9 * settings.multiprocessors /
         each(profile.total().issued);
}

std::string as_text(const Measurement& m, std::size_t rows) {
  return fmt::format("Checked: {} results of {} {}s: {} differ from the CPU's\n{}{}{}", m.results,
                     m.items, m.item, m.wrong, counted_text(m), modelled_text(m),
                     table(m, "function", top_rows(m, &Instruction::functions, rows)));
}

std::string as_source_lines(const Measurement& m, std::size_t rows) {
  Rows top = top_rows(m, &Instruction::lines, rows);
  std::ranges::sort(top, {}, [](const auto& row) {
    const std::size_t colon = row.first.rfind(':');
    return std::pair(row.first.substr(0, colon), std::stoi(row.first.substr(colon + 1)));
  });
  return table(m, "line", top);
}

std::string as_json_line(const Measurement& m, std::size_t rows) {
  const InstructionCounts total = m.profile.total();
  nlohmann::ordered_json line;
  line["results"] = m.results;
  line["wrong"] = m.wrong;
  line[m.item + 's'] = m.items;
  line["instructions_per_" + m.item] = m.each(total.issued);
  line["alu_per_" + m.item] = m.each(total.on_alu);
  line["l2_bytes_per_" + m.item] = m.each(m.profile.l2_bytes);
  line["dram_bytes_per_" + m.item] = m.each(m.profile.dram_bytes);
  line["registers"] = m.kernel.registers;
  line["resident_warps"] = m.resident_warps();
  line["instructions_per_cycle"] = m.instructions_per_cycle();
  line[m.item + "s_per_second"] = m.items_per_second();
  if (m.leaves > 0) line["leaves_per_second"] = m.items_per_second() * m.each(m.leaves);
  for (const auto& [name, counts] : top_rows(m, &Instruction::functions, rows)) {
    nlohmann::ordered_json& row = line["functions"][name];
    row["instructions"] = m.each(counts.issued);
    row["alu"] = m.each(counts.on_alu);
    row["lanes"] = ratio(counts.lanes, counts.issued);
    row["share_same"] = ratio(counts.same, counts.issued);
    row["share_of_time"] = ratio(counts.cycles, total.cycles);
    row["load_waits"] = m.each(counts.load_waits);
  }
  return line.dump() + '\n';
}

std::string as_listing(const Measurement& m) {
  std::string text = fmt::format("{:>5} {:>8} {:>5} {:>6}\n", "", "runs", "lanes", "cycles");
  for (std::size_t i = 0; i < m.profile.instructions.size(); ++i) {
    const InstructionCounts& counts = m.profile.instructions[i];
    const Instruction& instruction = m.kernel.code[i];
    if (counts.issued == 0) continue;
    text += fmt::format("{:5x} {:8.4f} {:5.1f} {:6.1f}  {:64} {}\n", 16 * i, m.each(counts.issued),
                        ratio(counts.lanes, counts.issued), ratio(counts.cycles, counts.issued),
                        instruction.text, fmt::join(instruction.lines, " "));
  }
  return text;
}

}  // namespace warpmate::kernel_model
