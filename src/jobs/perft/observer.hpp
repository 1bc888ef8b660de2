#pragma once

#include <cstdint>
#include <string>

namespace warpmate {

struct PerftTotals {
  enum class Kind : std::uint8_t { Counted, Checked, Written };

  Kind kind = Kind::Counted;
  std::uint64_t done = 0;  // counts that were checked, or positions that were written
  std::uint64_t wrong = 0;
  std::uint64_t invalid_rows = 0;
};

/// Is told of a perft job as it runs, on the thread that started it. This one ignores it all.
class PerftObserver {
 public:
  enum class Level : std::uint8_t { Detail, Info, Warning, Error };

  virtual ~PerftObserver() = default;

  virtual void on_message(Level /*level*/, const std::string& /*line*/) {}
  virtual void on_rows_without_count(std::uint64_t /*rows*/) {}
  /// The share that is done of a step that began so many seconds ago.
  virtual void on_progress(double /*share*/, double /*seconds*/) {}
  /// Something is about to be written to the output.
  virtual void on_output() {}
  /// Also before an engine's failure is thrown, for the results so far.
  virtual void on_end(const PerftTotals& /*totals*/) {}
};

}  // namespace warpmate
