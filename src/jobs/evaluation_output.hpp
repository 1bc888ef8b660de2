// The forms in which `eval` writes its positions.
#pragma once

#include "jobs/jobs.hpp"
#include "report/tables/evaluations.hpp"

namespace warpmate {

struct PositionEntry final : Entry {
  Evaluation evaluation;
  std::string packed_lines;  // for `EvaluateJob::line_sink`
};

enum class EvaluationFormat : std::uint8_t { Text, Json, Csv, Packed };

/// By `--jsonl`, the output's name or its sink. Throws std::invalid_argument if they do not agree.
EvaluationFormat format_of(const EvaluateJob& job);

/// The job and the outputs must outlive it.
Step writing_evaluations(const EvaluateJob& job, Outputs& outputs);

}  // namespace warpmate
