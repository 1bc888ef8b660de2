#include "uci/server/server.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <istream>
#include <map>
#include <mutex>
#include <sstream>
#include <utility>

#include "analysis/syzygy/tablebases.hpp"
#include "notation/names.hpp"
#include "perft/count_text.hpp"
#include "perft/counter.hpp"
#include "uci/server/searcher.hpp"
#include "uci/server/task_queue.hpp"
#include "warpmate/analysis/notes.hpp"
#include "warpmate/base/cancelled.hpp"
#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/san.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate::uci {
namespace {

/// How UCI writes a string option without a value.
constexpr std::string_view kEmptyOption = "<empty>";

constexpr auto kCommands =
    std::to_array<std::string_view>({"uci", "debug", "isready", "setoption", "ucinewgame",
                                     "position", "go", "stop", "ponderhit", "quit"});
constexpr auto kWordsWithNumber = std::to_array<std::string_view>(
    {"wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime", "perft"});

/// UCI asks an engine to skip the words that it does not know. Empty if none is known.
std::string next_known(std::istream& words, std::span<const std::string_view> known) {
  for (std::string word; words >> word;) {
    if (std::ranges::count(known, word) > 0) return word;
  }
  return "";
}

/// The words of `go`.
struct Go {
  std::map<std::string, std::int64_t> numbers;
  std::vector<Move> moves;
  bool is_infinite = false;

  Go(std::istream& words, const Position& position) {
    for (std::string word; words >> word;) {
      if (const ParsedUci parsed = parse_uci(word, position); parsed.error != UciError::Malformed) {
        if (parsed.error == UciError::None) moves.push_back(parsed.move);
      } else if (word == "infinite" || word == "ponder") {
        is_infinite = true;
      } else if (std::ranges::count(kWordsWithNumber, word) > 0 && !(words >> numbers[word])) {
        throw std::invalid_argument("go " + word + " needs a number");
      }
    }
    is_infinite |= numbers.empty();
  }

  [[nodiscard]] std::int64_t get(const std::string& name, std::int64_t otherwise,
                                 std::int64_t least, std::int64_t most) const {
    const auto number = numbers.find(name);
    return clamped(number == numbers.end() ? otherwise : number->second, least, most);
  }

  [[nodiscard]] Limits limits(Color mover) const {
    constexpr std::int64_t kForever = std::int64_t{1} << 40;
    constexpr double kOverhead = 30;  // milliseconds that pipes and the GUI may take
    const std::string side = mover == Color::White ? "w" : "b";
    const double left = static_cast<double>(get(side + "time", kForever, 0, kForever)) - kOverhead;
    const double share = left / static_cast<double>(get("movestogo", 30, 1, 30)) +
                         static_cast<double>(get(side + "inc", 0, 0, kForever));
    const auto fixed = static_cast<double>(get("movetime", kForever, 0, kForever));
    return {static_cast<int>(get("depth", kMaxPly, 1, kMaxPly)),
            static_cast<int>(get("mate", 0, 0, kMaxPly)), Limits::Duration(share / 2),
            Limits::Duration(std::min({3 * share, left / 2, fixed}))};
  }
};

constexpr int kMostLines = 256;

class Server {
 public:
  Server(std::ostream& out, const Networks& networks, std::string name, const std::string& syzygy)
      : out_(out),
        name_(std::move(name)),
        first_syzygy_(syzygy.empty() ? kEmptyOption : syzygy),
        searcher_(networks) {
    if (!syzygy.empty()) tablebases_.emplace(syzygy);
  }

  void handle(const std::string& command, std::istream& words) {
    if (command == "uci") {
      say("id name " + name_ +
          "\nid author the Warpmate project\noption name Hash type spin default " +
          std::to_string(Searcher::kDefaultMegabytes) + " min 1 max " +
          std::to_string(Searcher::kMostMegabytes) +
          "\noption name MultiPV type spin default 1 min 1 max " + std::to_string(kMostLines) +
          "\noption name SyzygyPath type string default " + first_syzygy_ +
          "\noption name UCI_Chess960 type check default false\nuciok");
    } else if (command == "isready") {
      say("readyok");
    } else if (command == "stop" || command == "ponderhit") {
      tasks_.stop_all();
    } else if (command == "setoption") {
      end_infinite_search();
      set_option(words);
    } else if (command == "position") {
      end_infinite_search();
      set_position(words);
    } else if (command == "go") {
      end_infinite_search();
      go(words);
    }
  }

  /// Lets a search with a limit end, and stops any other.
  void finish() {
    end_infinite_search();
    tasks_.wait();
  }

  void say(const std::string& text) {
    const std::scoped_lock lock(mutex_);
    out_ << text << '\n' << std::flush;
  }

 private:
  void end_infinite_search() {
    if (std::exchange(is_infinite_, false)) tasks_.stop_last();
  }

  void set_hash(int megabytes) {
    try {
      searcher_.set_hash(megabytes);
    } catch (const std::bad_alloc&) {
      say("info string error: there is too little memory for this Hash");
    }
  }

  void set_tablebases(const std::string& folders) {
    tablebases_.reset();
    if (folders.empty() || folders == kEmptyOption) return;
    try {
      tablebases_.emplace(folders);
      say(fmt::format("info string found tables of up to {} men", tablebases_->men()));
    } catch (const std::runtime_error& error) {
      say(fmt::format("info string error: {}", error.what()));
    }
  }

  void set_option(std::istream& words) {
    std::string word;
    std::string name;
    next_known(words, std::to_array<std::string_view>({"name"}));
    words >> name;
    next_known(words, std::to_array<std::string_view>({"value"}));
    for (char& letter : name) letter = lower_case(letter);
    if (int megabytes = 0; name == "hash" && words >> megabytes) {
      tasks_.run_in_turn([this, megabytes] { set_hash(megabytes); });
    } else if (name == "syzygypath") {
      std::string folders;
      std::getline(words >> std::ws, folders);
      folders.erase(folders.find_last_not_of(" \t\r") + 1);
      tasks_.run_in_turn([this, folders] { set_tablebases(folders); });
    } else if (int lines = 0; name == "multipv" && words >> lines) {
      lines_ = clamped(lines, 1, kMostLines);
    } else if (name == "uci_chess960" && words >> word) {
      chess960_ = word == "true";
    } else {
      throw std::invalid_argument("cannot set the option " + name);
    }
  }

  /// After an error there is no position, so that `go` cannot answer for an earlier one.
  void set_position(std::istream& words) {
    position_.reset();
    history_.clear();
    std::string fen;
    bool is_start = false;
    for (std::string word; words >> word && word != "moves";) {
      is_start = is_start || word == "startpos";
      fen += word + ' ';
      if (word == "fen") fen.clear();
    }
    const ParsedFen parsed = parse_fen(is_start ? kStartFen : fen);
    if (!parsed.ok())
      throw std::invalid_argument("bad FEN: " + std::string(describe(parsed.error)));
    Position position = parsed.position;
    for (std::string word; words >> word;) {
      const bool passes = word == "0000" && !is_in_check(position);
      const ParsedUci move = passes ? ParsedUci{} : parse_uci(word, position);
      if (move.error != UciError::None) {
        throw std::invalid_argument(fmt::format("{}: {}", word, describe(move.error)));
      }
      history_.push_back(position.key());
      position = play(position, move.move);
    }
    position_ = position;
  }

  void go(std::istream& words) {
    try {
      if (!position_) throw std::invalid_argument("there is no valid position");
      const Go go(words, *position_);
      is_infinite_ = go.is_infinite;
      if (go.numbers.contains("perft")) {
        const auto depth = static_cast<int>(go.get("perft", 1, 1, kMaxPerftDepth));
        tasks_.add(std::bind_front(&Server::perft, this, *position_, depth, chess960_));
      } else {
        tasks_.add(
            std::bind_front(&Server::search, this, request_for(go), go.is_infinite, chess960_));
      }
    } catch (const std::invalid_argument& error) {
      // The GUI waits for a move.
      tasks_.run_in_turn([this, cause = std::string(error.what())] {
        say(fmt::format("info string error: {}\nbestmove 0000", cause));
      });
    }
  }

  [[nodiscard]] GoCommand request_for(const Go& go) const {
    const SearchRequest request{
        .position = *position_,
        .nodes = static_cast<std::uint32_t>(go.get("nodes", kMaxNodes, 1, kMaxNodes)),
        .history_count = static_cast<std::uint32_t>(history_.size())};
    return {request, history_, go.moves, go.limits(position_->side_to_move()), lines_};
  }

  void search(const GoCommand& order, bool is_infinite, bool chess960,
              const std::stop_token& stop) {
    const auto corrected = [&](SearchResult result, std::span<const Move> earlier = {}) {
      const auto wanted = [&](Move move) {
        return std::ranges::count(earlier, move) == 0 &&
               (order.moves.empty() || std::ranges::count(order.moves, move) > 0);
      };
      if (tablebases_) tablebases_->correct(order.request.position, wanted, result);
      return result;
    };
    const auto say_line = [&](const SearchResult& result, std::size_t rank, Limits::Duration time) {
      const Eval eval = Eval::from_score(result.score, Color::White);
      std::ostringstream line;
      line << "info depth " << result.depth;
      if (order.lines > 1) line << " multipv " << rank;
      line << " score " << (eval.is_mate() ? "mate " : "cp ") << eval.value << " nodes "
           << result.nodes << " nps "
           << static_cast<std::int64_t>(1000.0 * result.nodes / std::max(time.count(), 1.0))
           << " time " << static_cast<std::int64_t>(time.count());
      for (int i = 0; i < result.line.length; ++i) {
        line << (i == 0 ? " pv " : " ") << to_uci(result.line.moves[i], chess960);
      }
      say(line.str());
    };
    const auto report = [&](std::span<const SearchResult> lines, Limits::Duration time) {
      std::vector<Move> said;
      for (const SearchResult& found : lines) {
        const SearchResult line = corrected(found, said);
        said.push_back(line.line.moves[0]);
        say_line(line, said.size(), time);
      }
    };
    const SearchResult result = corrected(searcher_.search(order, report, stop));
    if (is_infinite) {
      std::unique_lock lock(mutex_);
      std::condition_variable_any().wait(lock, stop, [] { return false; });
    }
    say("bestmove " + to_uci(result.line.moves[0], chess960));
  }

  void perft(const Position& position, int depth, bool chess960, const std::stop_token& stop) {
    constexpr std::size_t kHashBytes = 64 << 20;
    const auto counter = make_cpu_counter({.hash_bytes = depth > 5 ? kHashBytes : 0});
    try {
      Count total = 0;
      for (const Move move : MoveList(position)) {
        const Position next = position.after(move);
        const Count count = counter->count({&next, 1}, depth - 1, stop).front();
        total = add_counts(total, count);
        if (total == kTooMany) throw std::range_error("the count passes 128 bits");
        say(to_uci(move, chess960) + ": " + digits_of(count));
      }
      say("\nNodes searched: " + digits_of(total) + '\n');
    } catch (const std::runtime_error& error) {
      say(std::string("info string error: ") + error.what());
    }
  }

  std::ostream& out_;
  std::mutex mutex_;
  std::string name_;
  std::string first_syzygy_;
  // Only tasks use these two.
  Searcher searcher_;
  std::optional<Tablebases> tablebases_;
  // Tasks get copies of these, so that commands need not wait for them.
  std::optional<Position> position_ = Position::start();
  std::vector<Key> history_;
  bool chess960_ = false;
  int lines_ = 1;
  bool is_infinite_ = false;  // of the last task
  TaskQueue tasks_;
};

}  // namespace

void serve(std::istream& in, std::ostream& out, const Networks& networks, const std::string& name,
           const std::string& syzygy) {
  Server server(out, networks, name, syzygy);
  for (std::string line; std::getline(in, line);) {
    std::istringstream words(line);
    std::string first;
    if (!(std::istringstream(line) >> first)) continue;
    const std::string command = next_known(words, kCommands);
    if (command == "quit") return;
    try {
      if (command.empty()) throw std::invalid_argument("unknown command " + first);
      server.handle(command, words);
    } catch (const std::invalid_argument& error) {
      server.say(std::string("info string error: ") + error.what());
    }
  }
  server.finish();
}

}  // namespace warpmate::uci
