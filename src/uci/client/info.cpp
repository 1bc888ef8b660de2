#include "uci/client/info.hpp"

#include <optional>
#include <string>

#include "warpmate/notation/uci.hpp"

namespace warpmate::uci {
namespace {

struct Report {
  std::optional<Score> score;
  bool is_bound = false;
  int depth = 0;
  Line line{};
};

int limited(std::int64_t number, std::int64_t least, std::int64_t most) {
  return static_cast<int>(clamped(number, least, most));
}

}  // namespace

void InfoReader::read(std::istream& words) {
  Report report;
  for (std::string word; words >> word && word != "string";) {
    std::int64_t number = 0;
    if (word == "pv") report.line = read_line(words);
    if (word == "lowerbound" || word == "upperbound") report.is_bound = true;
    if (word == "multipv" && words >> number && number != 1) return;
    if (word == "depth" && words >> number) report.depth = limited(number, 0, kMate);
    if (word == "nodes" && words >> number) result.nodes = limited(number, 0, kMaxNodes);
    if ((word == "cp" || word == "mate") && words >> number) report.score = score_of(word, number);
  }
  if (!report.score || (report.is_bound && has_score)) return;
  has_score = true;
  result.earlier_score = result.score = *report.score;
  result.depth = report.depth;
  result.line = report.line;
}

Score InfoReader::score_of(const std::string& unit, std::int64_t number) const {
  constexpr int kLongestMate = 1000;
  if (unit == "cp") {
    const int centipawns = limited(number, -kMate, kMate) * scale_percent_ / 100;
    return clamped(centipawns, -kMaxCentipawns, kMaxCentipawns);
  }
  const int moves = limited(number, -kLongestMate, kLongestMate);
  return moves > 0 ? mate_in(2 * moves - 1) : mated_in(2 * greater(-moves, 1));
}

/// As far as it is legal.
Line InfoReader::read_line(std::istream& words) const {
  Line line{};
  Position position = position_;
  for (std::string word; line.length < Line::kMaxPlies && words >> word;) {
    const ParsedUci parsed = parse_uci(word, position);
    if (parsed.error != UciError::None) break;
    line.moves[line.length++] = parsed.move;
    position = position.after(parsed.move);
  }
  return line;
}

}  // namespace warpmate::uci
