#include "jobs/evaluation_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "game/position_line.hpp"
#include "io/file_check.hpp"
#include "io/paths.hpp"

namespace warpmate {
namespace {

/// Of CSV that is made from lines of FEN or EPD.
const std::vector<std::string>& columns_of_lines() {
  static const std::vector<std::string> names{"fen", "id"};
  return names;
}

/// Null for an entry that gets no row.
PositionEntry* with_row(Entry& entry) {
  return entry.is_abandoned || !entry.game.record.is_first_part
             ? nullptr
             : static_cast<PositionEntry*>(&entry);
}

/// The start of a row, up to and with its last comma.
void write_cells(std::string& out, std::span<const std::string> cells) {
  CsvRow row;
  for (const std::string& cell : cells) {
    column::write_csv(row, column::TagValue(cell));
    row.end_field();
  }
  row.append_to(out);
  out.back() = ',';
}

/// Each row has the input's cells, and then ours.
class EvaluationCsv {
 public:
  EvaluationCsv(bool has_tests, Outputs& outputs) : outputs_(outputs) {
    std::vector<std::string> names{"cp", "mate", "best", "pv", "error"};
    if (has_tests) names.emplace_back("solved");
    table_.select(names);
  }

  void finish(PositionEntry& entry) const {
    const CheckedGame& line = entry.game;
    write_cells(entry.output(),
                entry.cells ? entry.cells->values
                            : std::vector{std::string(line_of(line)), std::string(read_id(line))});
    table_.write_row(entry.output(), RowFormat::Csv, {line, entry.evaluation});
  }

  void write(Entry& entry) {
    const std::vector<std::string>& names = entry.cells ? *entry.cells->names : columns_of_lines();
    if (names_.empty()) names_ = names;
    if (names != names_)
      throw std::invalid_argument(fmt::format(
          "{} has other columns than the inputs before it, so they cannot share one CSV file",
          entry.game.file));
    if (entry.mark.records == 1 && !entry.was_written) entry.output().insert(0, header(names));
  }

  void end() const {
    if (names_.empty()) outputs_.file(MainStream)->write(header(columns_of_lines()));
  }

 private:
  [[nodiscard]] std::string header(std::vector<std::string> names) const {
    for (std::string& name : names) {
      if (!table_.has_column(pgn::folded(name))) continue;
      std::string other = "input_" + name;
      while (std::ranges::count(names, other) > 0) other.insert(0, "input_");
      name = other;
    }
    std::string line;
    write_cells(line, names);
    return line + table_.header(RowFormat::Csv);
  }

  Outputs& outputs_;
  Table<EvaluationRow> table_ = make_evaluation_table();
  std::vector<std::string> names_;  // of the input's columns
};

Step writing_csv(bool has_tests, Outputs& outputs) {
  const auto csv = std::make_shared<EvaluationCsv>(has_tests, outputs);
  const auto finish = [csv](Entry& entry) {
    if (PositionEntry* const position = with_row(entry)) csv->finish(*position);
  };
  return {.finish = finish,
          .write = [csv](Entry& entry) { csv->write(entry); },
          .end = [csv] { csv->end(); }};
}

Step packing_evaluations(TableSink& sink, TableSink* line_sink) {
  Table<EvaluationRow> table = make_evaluation_table();
  Table<LineRow> line_table = make_line_table();
  table.begin(sink);
  if (line_sink != nullptr) line_table.begin(*line_sink);
  const auto finish = [table, line_table](Entry& entry) {
    PositionEntry* const position = with_row(entry);
    if (position == nullptr) return;
    table.write_row(entry.output(), RowFormat::Packed, {entry.game, position->evaluation});
    if (!position->evaluation.lines) return;
    for (const ScoredLine& line : *position->evaluation.lines)
      line_table.write_row(position->packed_lines, RowFormat::Packed, {entry.game, line});
  };
  const auto write = [line_sink](Entry& entry) {
    if (line_sink != nullptr) line_sink->write(static_cast<PositionEntry&>(entry).packed_lines);
  };
  return {.finish = finish, .write = write};
}

}  // namespace

EvaluationFormat format_of(const EvaluateJob& job) {
  if (job.outputs.sinks[MainStream] != nullptr) return EvaluationFormat::Packed;
  const std::string& path = job.outputs.paths[MainStream];
  const std::string suffix = io::content_suffix(path);
  if (suffix == ".csv" && !job.jsonl) {
    if (job.lines > 0)
      throw std::invalid_argument("--lines needs text or .jsonl as the output, and not .csv");
    return EvaluationFormat::Csv;
  }
  const bool is_json = job.jsonl || suffix == ".jsonl" || suffix == ".ndjson" || suffix == ".json";
  io::require_format("--output", path, is_json ? ".jsonl" : ".tsv");
  return is_json ? EvaluationFormat::Json : EvaluationFormat::Text;
}

Step writing_evaluations(const EvaluateJob& job, Outputs& outputs) {
  const EvaluationFormat format = format_of(job);
  if (format == EvaluationFormat::Packed)
    return packing_evaluations(*outputs.sink(MainStream), job.line_sink);
  if (format == EvaluationFormat::Csv) return writing_csv(job.tests, outputs);
  return {.finish = [is_json = format == EvaluationFormat::Json](Entry& entry) {
    const PositionEntry* const position = with_row(entry);
    if (position == nullptr || (!is_json && !entry.is_valid())) return;
    entry.output() =
        (is_json ? evaluation_json : evaluation_line)(entry.game, position->evaluation) + '\n';
  }};
}

}  // namespace warpmate
