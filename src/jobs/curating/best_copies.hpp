// `convert --keep best`: which copies of each repeated game to write, found by a first reading.
#pragma once

#include <deque>
#include <set>
#include <stop_token>
#include <string>
#include <unordered_map>
#include <vector>

#include "io/temporary_file.hpp"
#include "jobs/pass/observer.hpp"
#include "jobs/pass/ordered_filter.hpp"

namespace warpmate {

/// A copy is dropped only for one that is at least as long and has all of its notes. So a game may
/// keep several copies. Each is written in the place of the earliest one that it outdoes.
class BestCopies {
 public:
  /// Reads all the inputs, which must outlive it. Throws if one cannot be read a second time.
  BestCopies(const Inputs& inputs, int threads, Observer& observer, const std::stop_token& stop);

  /// For the second pass, which this must outlive.
  [[nodiscard]] CopyChoice choice() const {
    return {std::bind_front(&BestCopies::place_of, this),
            std::bind_front(&BestCopies::apply, this)};
  }

 private:
  /// It decides between copies with the same notes of others. The greater is the better.
  struct Rank {
    std::uint32_t plies, tokens, comment_bytes;

    auto operator<=>(const Rank&) const = default;
  };
  struct Copy {
    Rank rank;
    std::vector<std::uint32_t> notes;

    [[nodiscard]] bool has_all_of(const Copy& other) const;
  };
  /// A game of the input in whose place a copy is written.
  struct Place {
    std::uint64_t ordinal;
    std::uint32_t checksum;  // of its own text
    Copy best;
  };
  struct Better {
    std::uint64_t ordinal;
    GamePlace place;
    pgn::Place start;
    std::uint64_t offset, size;  // in `texts_`
    std::uint32_t first_checksum;
  };
  /// What only the first reading needs.
  struct Places {
    std::deque<Place> firsts;
    /// Those of copies that had to be kept as well, by the first copy's ordinal.
    std::unordered_map<std::uint64_t, std::vector<Place>> others;
  };

  [[nodiscard]] std::uint64_t place_of(const Entry& repeat) const;
  /// Puts the best copy in its place, and makes the entry's row for `--duplicates` say so.
  void apply(Entry& entry) const;
  static Copy copy_of(const Entry& entry);
  void note(const Entry& entry, Places& places);
  void put_in(Place& place, const Entry& entry, Copy copy);
  void replace(CheckedGame& game, const Better& better) const;

  const Inputs& inputs_;
  std::unordered_map<std::uint64_t, Better> better_;  // by the place's ordinal
  /// For the repeats that do not go to the first copy's place: the ordinal of another copy, whose
  /// place they share, or their own.
  std::unordered_map<std::uint64_t, std::uint64_t> goes_with_;
  std::set<std::string, std::less<>> file_names_;
  /// A temporary file, since the texts of a large database's repeats may not fit in memory.
  io::TemporaryFile texts_{"--keep best"};
};

}  // namespace warpmate
