// From the paths on a command line to records, in order.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "io/csv.hpp"
#include "io/input.hpp"
#include "io/lookahead.hpp"
#include "jobs/pass/entry.hpp"
#include "pgn/json_records.hpp"
#include "pgn/splitter.hpp"
#include "select/aliases.hpp"
#include "select/criteria.hpp"

namespace warpmate {

struct Inputs {
  std::vector<std::string> paths;  // files, folders, or - for standard input
  std::string encoding;            // empty to pass bytes through
  ReadingOptions reading;
  std::optional<Criteria> criteria;
  std::optional<RepeatRule> dedupe;
  std::uint64_t first = 0;  // 0 for all
  bool strips = false;
  /// What else the job reads, such as a network, and so no output may replace.
  std::vector<std::string> other_paths{};
  /// The one of `paths` that the output will replace, unless the user allows any loss.
  std::string protected_path{};
  /// If set, its rows take the place of standard input, which must be the only path.
  RowFeed feed{};
  std::shared_ptr<const Aliases> aliases{};
};

enum class Content : std::uint8_t { Games, Positions, Either };

/// Of the files that a folder or a zip file stands for.
std::span<const std::string_view> suffixes_of(Content content);

/// Entries point to its file names, so it must outlive them.
class Reader {
 public:
  using Warn = std::function<void(const std::string& sentence)>;
  using MakeEntry = std::function<std::unique_ptr<Entry>()>;

  /// Throws at once for a file that is missing. `warn` hears of each file that has nothing in it.
  Reader(const Inputs& inputs, Content wanted, Warn warn = {},
         MakeEntry make_entry = std::make_unique<Entry>);

  /// Gets the ordinal and the count of records that the game's entry would have.
  using Unwanted = std::function<bool(const pgn::PlainGame&, std::uint64_t, std::uint64_t)>;

  /// Null at the end. A game for which `is_unwanted` is asked and holds is counted, and passed
  /// over.
  std::unique_ptr<Entry> next(const std::stop_token& stop, const Unwanted& is_unwanted = {});

  /// Before the first `next`: whether a game with such tags will be selected and can be replayed.
  /// Files are read a first time up to that game. A pipe cannot be, so its games are held until
  /// `next` takes them, and only its first 64 MiB are looked at.
  bool has_game_ahead(const std::function<bool(const pgn::Game&)>& has_tags,
                      const ReadingOptions& reading, const std::stop_token& stop);

  /// With each folder's files in its place.
  [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }
  /// Makes the marks carry a checksum.
  void keep_checksum() { keeps_checksum_ = true; }
  [[nodiscard]] InputMark mark() const { return mark_; }
  [[nodiscard]] std::uint64_t warnings() const { return warnings_; }

 private:
  /// A file, or a member of a zip file.
  struct Text {
    explicit Text(io::Input& input) : source(input), splitter(source) {}

    /// How many bytes have been passed.
    [[nodiscard]] std::uint64_t offset() const { return csv ? csv->offset() : splitter.offset(); }

    io::Lookahead source;
    pgn::Splitter splitter;
    std::optional<pgn::JsonRecords> json;  // reads the splitter's lines
    std::optional<io::CsvReader> csv;      // reads in place of the splitter
    std::shared_ptr<const std::vector<std::string>> csv_names;
    bool has_positions = false;
    std::uint64_t records = 0;
    bool is_utf8 = true;
  };

  std::unique_ptr<Entry> read(const std::stop_token& stop, const Unwanted& is_unwanted);
  std::unique_ptr<Entry> read_fed_row(const std::stop_token& stop);
  std::unique_ptr<Entry> read_csv_row();
  void open_text();
  bool open_csv(const std::string& name);
  std::optional<pgn::Record> next_record(const Unwanted& is_unwanted);
  void count(std::string_view record, bool is_first_part);
  std::unique_ptr<Entry> entry_of(pgn::Record record);

  Content wanted_;
  Warn warn_;
  MakeEntry make_entry_;
  std::string_view option_for_games_;  // one that was given, and does nothing for positions
  std::uint64_t warnings_ = 0;
  std::string encoding_;
  std::vector<std::string> paths_;
  RowFeed feed_;
  std::size_t files_opened_ = 0;
  std::deque<std::string> names_;  // of the texts opened so far
  std::optional<io::Input> input_;
  std::optional<Text> text_;
  std::deque<std::unique_ptr<Entry>> held_;
  std::uint64_t games_ = 0;
  InputMark mark_;
  bool keeps_checksum_ = false;
  std::optional<double> total_bytes_ = 0;
  double finished_bytes_ = 0;
};

}  // namespace warpmate
