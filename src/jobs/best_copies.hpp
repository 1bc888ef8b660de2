// `convert --keep best`: which copy of each repeated game to write, found by a first reading.
#pragma once

#include <cstdio>
#include <deque>
#include <memory>
#include <set>
#include <stop_token>
#include <string>
#include <unordered_map>

#include "jobs/observer.hpp"
#include "jobs/reader.hpp"

namespace warpmate {

class BestCopies {
 public:
  /// Reads all the inputs, which must outlive it. Throws if one cannot be read a second time.
  BestCopies(const Inputs& inputs, int threads, Observer& observer, const std::stop_token& stop);

  /// In the second reading, on any thread: puts the best copy in the place of the first, and makes
  /// the entry's row for `--duplicates` say so.
  void apply(Entry& entry) const;

 private:
  /// The greater is the better.
  struct Rank {
    std::uint32_t plies, notes, comment_bytes;

    auto operator<=>(const Rank&) const = default;
  };
  struct First {
    std::uint64_t ordinal;
    std::uint32_t checksum;  // of its text
    Rank best;
  };
  struct Better {
    std::uint64_t ordinal;
    GamePlace place;
    pgn::Place start;
    std::uint64_t offset, size;  // in `texts_`
    std::uint32_t first_checksum;
  };

  static Rank rank_of(const CheckedGame& game);
  void note(const Entry& entry, std::deque<First>& firsts);
  void replace(CheckedGame& game, const Better& better) const;

  const Inputs& inputs_;
  std::unordered_map<std::uint64_t, Better> better_;  // by the first copy's ordinal
  std::set<std::string, std::less<>> file_names_;
  /// A temporary file, since the texts of a large database's repeats may not fit in memory.
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> texts_{std::tmpfile(), std::fclose};
  std::uint64_t text_bytes_ = 0;
};

}  // namespace warpmate
