// `convert --split-games` and `--split-by`: which file each game goes to.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>

#include "io/split_folder.hpp"
#include "jobs/curating/game_text.hpp"
#include "jobs/pass/observer.hpp"

namespace warpmate {

struct SplitRule {
  std::string tag{};        // empty for none
  std::uint64_t games = 0;  // a file; 0 for any number
  std::string suffix = ".pgn";
};

class Splitting {
 public:
  /// See `io::SplitFolder`.
  Splitting(SplitRule rule, const std::string& folder, std::span<const std::string> other_outputs);

  void write(const GameText& game);
  /// Returns the number of files.
  std::uint64_t commit(Observer& observer);

 private:
  /// The games with one value of the tag.
  struct Group {
    std::string file;
    std::uint64_t games = 0;
  };

  SplitRule rule_;
  io::SplitFolder folder_;
  std::unordered_map<std::string, Group> groups_;
  const Group* current_ = nullptr;  // of the game whose later parts may follow
};

}  // namespace warpmate
