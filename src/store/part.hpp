// The file that one shard writes: PGN, with lines that start with % to say where each game belongs.
// docs/formats.md describes it.
#pragma once

#include <stop_token>
#include <string>

#include "io/input.hpp"
#include "pipeline/reader.hpp"
#include "store/checkpoint.hpp"

namespace warpmate {

/// Takes the games whose place in the input, from 0, leaves `index` when divided by `count`.
struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;
};

struct PartHeader {
  static constexpr int kVersion = 1;

  Shard shard;
  Settings settings;
};

struct PartTrailer {
  InputMark input;  // all of it, with the other shards' games
  Totals::Named totals;
};

std::string text_of(const PartHeader& header);
std::string text_of(const PartTrailer& trailer);
/// Puts its line before the entry's output.
void frame(Entry& entry);

/// Every member throws, naming the file and the cause, if it is no whole part.
class PartReader {
 public:
  PartReader(const std::string& path, const std::stop_token& stop);

  [[nodiscard]] const std::string& name() const { return input_.name(); }
  [[nodiscard]] const PartHeader& header() const { return header_; }
  /// The entry's record is its output. Null at the end, from when on there is a trailer.
  std::unique_ptr<Entry> next();
  [[nodiscard]] const PartTrailer& trailer() const { return trailer_; }

 private:
  [[noreturn]] void fail(const std::string& cause) const;
  bool fill();
  std::string take(std::size_t size);
  std::string take_line();

  io::Input input_;
  std::string buffer_;
  std::size_t at_ = 0;
  PartHeader header_;
  PartTrailer trailer_;
  std::uint64_t games_ = 0;
  std::uint64_t last_ordinal_ = 0;
};

/// Nothing unless that file is a whole part, made with these settings from these inputs. A pipe
/// cannot be read twice, so it never matches.
std::optional<Totals::Named> totals_of_whole_part(const std::string& path, const Settings& settings,
                                                  const Inputs& inputs,
                                                  const std::stop_token& stop);

}  // namespace warpmate
