// From the paths on a command line to records, in order.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "io/input.hpp"
#include "pgn/splitter.hpp"
#include "pipeline/entry.hpp"

namespace warpmate {

struct Inputs {
  std::vector<std::string> paths;  // files, folders, or - for standard input
  std::string encoding;            // empty to pass bytes through
};

enum class Content : std::uint8_t { Games, Positions, Either };

/// Entries point to its file names, so it must outlive them.
class Reader {
 public:
  /// Throws at once for a file that is missing, or that standard output is being added to.
  Reader(const Inputs& inputs, Content wanted);

  /// Null at the end.
  std::unique_ptr<Entry> next(const std::stop_token& stop);

 private:
  struct OpenFile {
    OpenFile(const std::string& path, const std::string& encoding, const std::stop_token& stop);

    io::Input input;
    pgn::Splitter splitter{input};
    bool has_positions;
    std::uint64_t records = 0;
    bool is_utf8 = true;
  };

  void open_next_file(const std::stop_token& stop);
  std::unique_ptr<Entry> make_entry(pgn::Record record);

  Content wanted_;
  std::string encoding_;
  std::vector<std::string> paths_;
  std::vector<std::string> names_;  // of the files opened so far
  std::optional<OpenFile> file_;
  std::optional<double> total_bytes_ = 0;
  double finished_bytes_ = 0;
};

}  // namespace warpmate
