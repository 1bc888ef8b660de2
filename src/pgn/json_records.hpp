// Cuts JSON into the records of its games, in one pass and in bounded memory.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "pgn/splitter.hpp"

namespace warpmate::pgn {

/// The records may follow each other, or stand in a list, or in the list `games` of an object. Only
/// quotes and brackets are looked at, so a record need not be valid JSON. One that is cut short
/// ends at the line on which the next begins.
class JsonRecords {
 public:
  /// `lines` must outlive it.
  explicit JsonRecords(Splitter& lines) : lines_(lines) {}

  /// Of a record that is past the limit on a game's size, only the start is kept.
  std::optional<Record> next();

 private:
  enum class State : std::uint8_t {
    Between,
    InRecord,
    InOtherText,  // which is no object, and becomes a record so that it is reported
    AfterGames,   // in the rest of the object that held them
  };

  /// False at the end.
  bool read_line();
  [[nodiscard]] bool line_begins_next_record() const;
  /// At the start of a line. False if the record that has begun ends before it.
  bool go_on_in_line();
  /// Each goes on in the line. True where a record ends.
  bool scan();
  void scan_between();
  bool scan_record();
  bool scan_other_text();
  void pass_string();
  /// Adds the line to the record, from there up to `at_`.
  void keep(std::size_t from);
  /// Where text is lost between two records, an empty one stands for it.
  Record take_cut_record();
  Record take();

  Splitter& lines_;
  Record line_;  // or a part of a very long one
  std::size_t at_ = 0;
  std::size_t placed_at_ = 0;  // the index that `line_.start` stands for
  std::size_t line_indent_ = 0, record_indent_ = 0;
  State state_ = State::Between;
  Record record_;
  std::size_t depth_ = 0;  // within the record
  bool is_in_string_ = false, is_escaped_ = false;
  /// For each list that is open around the records: whether it is an object's `games`.
  std::vector<bool> lists_;
};

}  // namespace warpmate::pgn
