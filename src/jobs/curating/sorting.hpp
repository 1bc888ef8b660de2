// `convert --sort`: the games wait in a temporary file, and only their ranks are in memory.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <stop_token>
#include <string>

#include "io/temporary_file.hpp"
#include "jobs/curating/game_text.hpp"

namespace warpmate {

class Sorting {
 public:
  /// In the order of the input. A later part goes with the game before it.
  void add(std::string rank, const GameText& game);
  /// In the order of their ranks, and else of the input.
  void write_all(const std::function<void(const GameText&)>& write, const std::stop_token& stop);

 private:
  struct Waiting {
    std::string rank;
    std::uint64_t offset;  // of its group, which its text follows
    std::uint32_t group_bytes, text_bytes;
    bool is_first_part;
  };

  io::TemporaryFile texts_{"--sort"};
  std::deque<Waiting> index_;
};

}  // namespace warpmate
