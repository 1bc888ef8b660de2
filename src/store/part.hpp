// The file that one shard writes: PGN, with lines that start with % to say where each game belongs.
// docs/formats.md describes it.
#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "io/input.hpp"
#include "report/record.hpp"
#include "store/input_mark.hpp"
#include "store/settings.hpp"
#include "store/totals.hpp"

namespace warpmate {

/// Takes the games whose place in the input, from 0, leaves `index` when divided by `count`.
struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;
};

struct PartHeader {
  Shard shard;
  Settings settings;
};

struct PartGame {
  std::uint64_t number;  // in the input, from 1
  std::string text;
  /// None for a game that was copied. Its moves are only squares until `check_stored_game`.
  std::optional<SearchFacts> facts;
};

struct PartTrailer {
  InputMark input;  // all of it, with the other shards' games
  Totals totals;
  /// Of the run that ended the part. After an upgrade they differ from the header's.
  Settings settings;
};

std::string line_of(const PartHeader& header);
std::string line_of(const PartTrailer& trailer);
/// The line that goes before a game's text. `facts` is null for a game that was copied.
std::string line_before(std::string_view text, std::uint64_t number, const SearchFacts* facts);

/// Replays a game that has only its stored text, and makes the facts' moves legal moves of that
/// game. False if the two do not fit.
bool check_stored_game(CheckedGame& game, SearchFacts& facts);

/// For any version so far. Every member throws, naming the file and the cause, if it is no whole
/// part.
class PartReader {
 public:
  PartReader(const std::string& path, const std::stop_token& stop);

  [[nodiscard]] const std::string& name() const { return input_.name(); }
  [[nodiscard]] const PartHeader& header() const { return header_; }
  /// Nothing at the end, from when on there is a trailer.
  std::optional<PartGame> next();
  [[nodiscard]] const PartTrailer& trailer() const { return trailer_; }

 private:
  [[noreturn]] void fail(std::string_view cause) const;
  /// Calls `read`, and fails if that meets nonsense.
  template <typename Read>
  auto guarded(Read read);
  void read_trailer(std::string_view line);
  PartGame read_game(std::string_view line);
  bool fill();
  std::string take(std::size_t size);
  std::string take_line();

  io::Input input_;
  std::string buffer_;
  std::size_t at_ = 0;
  PartHeader header_;
  PartTrailer trailer_;
  std::uint64_t games_ = 0;
  std::uint64_t last_number_ = 0;
};

}  // namespace warpmate
