// What a job will read and write, checked before any file is opened.
#pragma once

#include "jobs/pass/outputs.hpp"
#include "jobs/pass/reader.hpp"

namespace warpmate {

/// What the main output of a job holds.
enum class MainOutput : std::uint8_t {
  Lines,  // of text or JSON, for standard output
  Games,  // so it may take an input's place
  Part,
  Other,  // in a format that the job chooses by its name
};

/// The inputs, with each folder's files in its place. Throws if the job would lose or misname
/// anything: see `io::check_files`. What only the games can show is left to `ReplacedInput`.
Inputs check_files(const Inputs& inputs, Content content, const OutputPaths& outputs,
                   MainOutput main);

}  // namespace warpmate
