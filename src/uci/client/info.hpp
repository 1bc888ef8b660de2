// What an engine's `info` lines say of one search.
#pragma once

#include <istream>

#include "engine/request.hpp"

namespace warpmate::uci {

class InfoReader {
 public:
  /// `scale_percent` is what one of the engine's pawns is worth, in hundredths of ours.
  InfoReader(const Position& position, int scale_percent)
      : position_(position), scale_percent_(scale_percent) {}

  /// The words after `info`.
  void read(std::istream& words);

  SearchResult result{};
  bool has_score = false;

 private:
  [[nodiscard]] Score score_of(const std::string& unit, std::int64_t number) const;
  Line read_line(std::istream& words) const;

  const Position& position_;
  int scale_percent_;
};

}  // namespace warpmate::uci
