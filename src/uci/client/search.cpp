#include "uci/client/search.hpp"

#include <algorithm>
#include <sstream>

#include "warpmate/chess/movegen.hpp"
#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/san.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate::uci {
namespace {

/// The result of one search, from the `info` lines so far.
class InfoReader {
 public:
  InfoReader(const Position& position, int scale_percent)
      : position_(position), scale_percent_(scale_percent) {}

  void read(std::istream& words) {
    Report report;
    for (std::string word; words >> word && word != "string";) {
      std::int64_t number = 0;
      if (word == "pv") report.line = read_line(words);
      if (word == "lowerbound" || word == "upperbound") report.is_bound = true;
      if (word == "multipv" && words >> number && number != 1) return;
      if (word == "depth" && words >> number) report.depth = limited(number, 0, kMate);
      if (word == "nodes" && words >> number) result.nodes = limited(number, 0, kMaxNodes);
      if ((word == "cp" || word == "mate") && words >> number)
        report.score = score_of(word, number);
    }
    if (!report.score || (report.is_bound && has_score)) return;
    has_score = true;
    result.earlier_score = result.score = *report.score;
    result.depth = report.depth;
    result.line = report.line;
  }

  SearchResult result{};
  bool has_score = false;

 private:
  struct Report {
    std::optional<Score> score;
    bool is_bound = false;
    int depth = 0;
    Line line{};
  };

  static int limited(std::int64_t number, std::int64_t least, std::int64_t most) {
    return static_cast<int>(clamped(number, least, most));
  }

  [[nodiscard]] Score score_of(const std::string& unit, std::int64_t number) const {
    constexpr int kLongestMate = 1000;
    if (unit == "cp") {
      const int centipawns = limited(number, -kMate, kMate) * scale_percent_ / 100;
      return clamped(centipawns, -kMaxCentipawns, kMaxCentipawns);
    }
    const int moves = limited(number, -kLongestMate, kLongestMate);
    return moves > 0 ? mate_in(2 * moves - 1) : mated_in(2 * greater(-moves, 1));
  }

  /// As far as it is legal.
  Line read_line(std::istream& words) const {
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

  const Position& position_;
  int scale_percent_;
};

/// Gives the moves that can bear on a repetition. UCI has no null move.
void set_position(Engine& engine, const Batch::Game& game, const SearchJob& job, bool chess960) {
  Position start = game.start;
  std::span<const Move> moves = std::span(game.moves).first(job.history_count);
  while (std::ssize(moves) > job.position.halfmove_clock() ||
         std::ranges::count(moves, Move{}) > 0) {
    start = play(start, moves.front());
    moves = moves.subspan(1);
  }
  engine.set_position(start, moves, chess960);
}

}  // namespace

SearchResult ask_to_search(Engine& engine, const Batch::Game& game, const SearchJob& job,
                           int scale_percent, const std::stop_token& stop) {
  const bool chess960 = has_chess960_rights(game.start);
  std::string wanted;
  for (const Move move : MoveList(job.position)) {
    if (job.wants(move)) wanted.append(" ").append(to_uci(move, chess960));
  }
  SearchResult none{};
  none.earlier_score = none.score = is_in_check(job.position) ? mated_in(0) : kDraw;
  if (wanted.empty()) return none;

  set_position(engine, game, job, chess960);
  InfoReader info(job.position, scale_percent);
  std::string best;
  const auto on_line = [&](const std::string& line) {
    std::istringstream words(line);
    std::string kind;
    words >> kind;
    if (kind == "info") info.read(words);
    if (kind == "bestmove") words >> best;
    return kind == "bestmove";
  };
  engine.ask("go nodes " + std::to_string(job.nodes) +
                 (job.root_moves == RootMoves::All ? "" : " searchmoves" + wanted),
             on_line, stop);
  const ParsedUci parsed = parse_uci(best, job.position);
  if (parsed.error != UciError::None) engine.fail("chose `" + best + "`, which is no legal move,");
  if (!info.has_score) engine.fail("gave no score");
  // An engine that ignores `searchmoves` has nothing else to offer.
  if (!job.wants(parsed.move)) return none;
  if (info.result.line.moves[0] != parsed.move) info.result.line = {{parsed.move}, 1};
  return info.result;
}

}  // namespace warpmate::uci
