#include "uci/client/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "engine/found_moves.hpp"
#include "uci/client/info.hpp"
#include "warpmate/chess/movegen.hpp"
#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/san.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate::uci {
namespace {

using namespace std::chrono_literals;

/// Engines look at their node count only now and then, so it must pass the budget by this much.
constexpr std::uint32_t kOverrunNodes = 100'000;
/// An answer at this depth or less, with a quarter of the budget or less, has ignored the budget.
constexpr int kHastyDepth = 2;
/// Some engines have no room for much more.
constexpr int kMaxDepth = 50;
/// For an engine to end a search by itself after `movetime`, and to answer `stop`.
constexpr auto kMovetimeGrace = 200ms;
constexpr auto kStopGrace = 1s;

/// Gives the moves that can bear on a repetition. UCI has no null move.
void set_position(Engine& engine, const Batch::Game& game, const SearchRequest& request,
                  bool chess960) {
  Position start = game.start;
  std::span<const Move> moves = std::span(game.moves).first(request.history_count);
  while (std::ssize(moves) > request.position.halfmove_clock() ||
         std::ranges::count(moves, Move{}) > 0) {
    start = play(start, moves.front());
    moves = moves.subspan(1);
  }
  engine.set_position(start, moves, chess960);
}

std::string by_depth_notice(const Engine& engine) {
  return fmt::format(
      "{} ignores `go nodes`, so it is asked for one depth after another until the nodes are "
      "spent; --engine-depth is quicker",
      engine.name());
}

}  // namespace

std::string SearchLimit::description() const {
  if (depth > 0) return fmt::format("depth {}", depth);
  return time > 0ms ? fmt::format("movetime {}", time.count()) : "";
}

/// The `go` commands for one request, whose position the engine has.
class SearchClient::Dialogue {
 public:
  struct Answer {
    SearchResult result;
    bool has_score;
    bool was_stopped;
  };

  Dialogue(Engine& asked, const SearchRequest& wanted, std::string moves, int scale_percent,
           const std::stop_token& stop)
      : engine(asked),
        request(wanted),
        moves_(std::move(moves)),
        scale_percent_(scale_percent),
        stop_(stop) {}

  /// Sends `stop` once the engine reports over `most_nodes`, or has taken `time` if that is set.
  Answer go(std::string_view limit, std::uint32_t most_nodes = kMaxNodes,
            std::chrono::milliseconds time = 0ms) {
    InfoReader info(request.position, scale_percent_);
    std::string best;
    bool was_stopped = false;
    const auto on_line = [&](const std::string& line) {
      std::istringstream words(line);
      std::string kind;
      words >> kind;
      if (kind == "info") info.read(words);
      if (kind == "bestmove") words >> best;
      if (info.result.nodes > most_nodes && !std::exchange(was_stopped, true)) engine.tell("stop");
      return kind == "bestmove";
    };
    engine.command(fmt::format("go {}{}", limit, moves_));
    if (time > 0ms && !engine.listen(on_line, time + kMovetimeGrace, stop_)) {
      engine.tell("stop");
      if (!engine.listen(on_line, engine.timeout(), stop_)) engine.time_out();
    } else if (time == 0ms && !engine.listen(on_line, engine.timeout(), stop_)) {
      give_up(limit, on_line);
    }
    // The limit came before the end of its first depth.
    if (!info.has_score && (best == "(none)" || best == "0000"))
      return {info.result, false, was_stopped};
    const ParsedUci parsed = parse_uci(best, request.position);
    if (parsed.error != UciError::None)
      engine.fail(fmt::format("chose `{}`, which is no legal move,", best));
    if (info.result.line.moves[0] != parsed.move) info.result.line = {{parsed.move}, 1};
    return {info.result, info.has_score, was_stopped};
  }

  [[nodiscard]] SearchResult scored(const Answer& answer) const {
    if (!answer.has_score) engine.fail("gave no score");
    return answer.result;
  }

  /// From the depth after `last`'s. Each depth takes about as many nodes as all before it, so
  /// stopping at 70% of the budget spends it on average.
  SearchResult deepen(Answer last) {
    std::uint64_t nodes = last.result.nodes;
    for (int depth = last.result.depth + 1; depth <= kMaxDepth; ++depth) {
      last = go(fmt::format("depth {}", depth));
      nodes += last.result.nodes;
      // Some engines report nothing at depth 1.
      if (!last.has_score && depth == 1) continue;
      if (last.result.depth < depth || is_mate(last.result.score) ||
          10 * nodes >= 7ULL * request.nodes)
        break;
      if (nodes > 0) continue;
      throw LimitError(fmt::format(
          "{} ignores `go nodes` and reports no nodes; give --engine-depth or --engine-movetime",
          engine.name()));
    }
    last.result.nodes = static_cast<std::uint32_t>(std::min<std::uint64_t>(nodes, kMaxNodes));
    return scored(last);
  }

  Engine& engine;
  const SearchRequest& request;

 private:
  /// An engine that answers `stop` was searching, and has not hung.
  [[noreturn]] void give_up(std::string_view limit, const Engine::OnLine& on_line) {
    engine.tell("stop");
    if (!engine.listen(on_line, kStopGrace, stop_)) engine.time_out();
    throw LimitError(fmt::format(
        "{} was still searching {} s after `go {}`. It ignores that limit or needs longer: give "
        "{}--engine-movetime, or raise --engine-timeout",
        engine.name(), engine.timeout().count(), limit,
        limit.starts_with("nodes") ? "--engine-depth or " : ""));
  }

  std::string moves_;
  int scale_percent_;
  const std::stop_token& stop_;
};

void SearchClient::notify_once(std::atomic_flag& is_said, const std::string& sentence) const {
  if (!is_said.test_and_set() && notify_) notify_(sentence);
}

/// Nothing if the engine ran past the budget.
std::optional<SearchResult> SearchClient::search_nodes(Dialogue& dialogue) {
  const std::uint32_t nodes = dialogue.request.nodes;
  const Dialogue::Answer answer =
      dialogue.go(fmt::format("nodes {}", nodes), 2 * nodes + kOverrunNodes);
  if (answer.was_stopped) {
    overruns_ = true;
    notify_once(has_said_by_depth_, by_depth_notice(dialogue.engine));
    return std::nullopt;
  }
  const SearchResult& first = answer.result;
  if (answer.has_score &&
      (first.depth > kHastyDepth || first.nodes > nodes / 4 || is_mate(first.score)))
    return first;
  const SearchResult deeper = dialogue.deepen(answer);
  // With one move, or none left that a rule does not draw, there is little to search.
  if (!answer.has_score || MoveList(dialogue.request.position).size() == 1 ||
      dialogue.request.root_moves != RootMoves::All || first.score == kDraw)
    return deeper;
  if (deeper.depth > first.depth) {
    notify_once(has_said_by_depth_, by_depth_notice(dialogue.engine));
  } else {
    notify_once(has_said_shallow_,
                fmt::format("{} answers at depth {} to both `go nodes` and `go depth`, so its "
                            "evals may be shallow; try --engine-movetime",
                            dialogue.engine.name(), first.depth));
  }
  return deeper;
}

std::optional<SearchResult> SearchClient::search_within_limit(Dialogue& dialogue, bool by_depth) {
  if (const std::string limit = limit_.description(); !limit.empty())
    return dialogue.scored(dialogue.go(limit, kMaxNodes, limit_.time));
  return by_depth ? dialogue.deepen({}) : search_nodes(dialogue);
}

bool SearchClient::obeys_searchmoves(Engine& engine, const std::stop_token& stop) {
  const SearchRequest request{.position = Position::start()};
  engine.set_position(request.position, {}, false);
  Dialogue dialogue(engine, request, " searchmoves f2f3", 100, stop);
  return dialogue.go("depth 2", kMaxNodes, 1s).result.line.moves[0] ==
         parse_uci("f2f3", request.position).move;
}

void SearchClient::search(Engine& engine, const Batch::Game& game,
                          std::span<const SearchRequest> requests, std::span<SearchResult> results,
                          const std::stop_token& stop) {
  const bool chess960 = has_chess960_rights(game.start);
  const bool by_depth = overruns_;
  engine.tell("ucinewgame");
  engine.wait_until_ready(stop);
  FoundMoves found{};
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const SearchRequest& request = requests[i];
    found.begin(request, i > 0 ? results[i - 1].line.moves[0] : Move{});
    std::string wanted;
    for (const Move move : MoveList(request.position)) {
      if (found.allows(request, move)) wanted.append(" ").append(to_uci(move, chess960));
    }
    results[i] = {};
    results[i].earlier_score = results[i].score =
        is_in_check(request.position) ? mated_in(0) : kDraw;
    if (wanted.empty()) continue;

    set_position(engine, game, request, chess960);
    Dialogue dialogue(engine, request,
                      request.root_moves == RootMoves::All ? "" : " searchmoves" + wanted,
                      scale_percent_, stop);
    const std::optional<SearchResult> result = search_within_limit(dialogue, by_depth);
    // What it searched until it heard `stop` is in its hash table, and differs from run to run.
    if (!result) return search(engine, game, requests, results, stop);
    // An engine that ignores `searchmoves` has nothing else to offer.
    if (found.allows(request, result->line.moves[0])) results[i] = *result;
  }
}

}  // namespace warpmate::uci
