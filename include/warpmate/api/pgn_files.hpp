// Reading and writing files of games. Part of the supported surface.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "warpmate/api/game.hpp"

namespace warpmate {

/// A file that cannot be read throws. A game that cannot be replayed does not.
class GameReader {
 public:
  /// Any input of the command line: a file, packed or not, a folder, or "-" for standard input.
  explicit GameReader(const std::string& path, const ReadOptions& options = {});
  GameReader(GameReader&& other) noexcept;
  GameReader& operator=(GameReader&& other) noexcept;
  ~GameReader();

  /// Nothing at the end.
  std::optional<Game> next();
  /// So many games, or fewer at the end.
  std::vector<Game> read(std::size_t count);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A file takes its name only in `commit`, so without that an earlier one stays as it was.
class PgnWriter {
 public:
  /// "-" is standard output, and .zst or .gz compresses.
  explicit PgnWriter(const std::string& path);
  PgnWriter(PgnWriter&& other) noexcept;
  PgnWriter& operator=(PgnWriter&& other) noexcept;
  ~PgnWriter();

  void write(const Game& game);
  /// Nothing may be written after it.
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace warpmate
