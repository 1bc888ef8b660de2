// warpmate_book: makes, deepens and measures the opening book. See data/book/README.md.
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "analysis/eval_book.hpp"
#include "choose.hpp"
#include "evals.hpp"
#include "io/input.hpp"
#include "io/output.hpp"
#include "train/arguments.hpp"

namespace warpmate::book {
namespace {

using train::Words;
using train::words_after;

constexpr std::string_view kUsage = R"(usage:
  warpmate_book choose BOOK COUNT --amateurs PGN... --masters PGN... --openings TSV...
                [--except PGN...] [--from BOOK]
  warpmate_book search BOOK NODES
  warpmate_book measure BOOK PGN...)";

std::string read_book(const std::string& path) {
  constexpr std::size_t kMostBytes = 256 << 20;
  return io::read_binary(path, kMostBytes);
}

void save(Tree& tree, const std::string& path) {
  back_up(tree);
  io::Output output(path);
  output.write(tree.bytes());
  output.commit();
}

void keep_searches(Tree& tree, Tree earlier) {
  for (Node* const node : tree.entries()) {
    const Node* const known = earlier.find(node->position);
    if (known == nullptr || !known->entry) continue;
    const std::uint32_t frequency = node->entry->frequency;
    node->entry = known->entry;
    node->entry->frequency = frequency;
  }
}

void run_choose(const std::string& path, std::size_t count, Words words) {
  const Words excepted = words_after(words, "--except");
  const auto amateurs = train::read_games(words_after(words, "--amateurs"), excepted);
  const auto masters = train::read_games(words_after(words, "--masters"), excepted);
  Tree tree = choose({amateurs, masters, words_after(words, "--openings")}, count);
  for (const std::string& earlier : words_after(words, "--from"))
    keep_searches(tree, Tree(BookFile(read_book(earlier))));
  save(tree, path);
  fmt::print("{} positions, from {} games of amateurs and {} of masters\n", tree.entries().size(),
             amateurs.size(), masters.size());
}

/// It saves as it goes, so a run that is stopped can be started again.
void run_search(const std::string& path, std::uint32_t nodes) {
  Tree tree{BookFile(read_book(path))};
  search(tree, nodes, [&](std::size_t done, std::size_t all) {
    if (done < all) save(tree, path);
    fmt::print(stderr, "{} of {} positions searched\n", done, all);
  });
  save(tree, path);
}

void describe(const BookFile& file) {
  std::uint64_t positions = 0;
  std::uint64_t nodes = 0;
  std::uint64_t theory = 0;
  file.for_each_record([&](const BookRecord& record, auto&&...) {
    theory += record.move.is_theory ? 1 : 0;
    if (!record.entry || record.entry->nodes == 0) return;
    ++positions;
    nodes += record.entry->nodes;
  });
  fmt::print("{} positions, {} nodes, {} moves of theory; search {}, network {}\n", positions,
             nodes, theory, file.origin().search_version, file.origin().network_id);
}

/// The share of the positions after a move that have an eval, and of the moves that are theory.
void measure(const EvalBook& book, const std::string& path) {
  constexpr std::size_t kOpeningPlies = 16;
  struct Counts {
    double plies = 0, hits = 0, theory = 0;
  } all, opening;
  const std::vector<train::Game> games = train::read_games({&path, 1}, {});
  for (const train::Game& game : games) {
    Position position = game.start;
    for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
      const bool is_theory = book.is_theory(position, game.moves[ply]);
      position = position.after(game.moves[ply]);
      const bool is_hit = book.find(position).has_value();
      const auto count = [&](Counts& counts) {
        counts = {counts.plies + 1, counts.hits + (is_hit ? 1 : 0),
                  counts.theory + (is_theory ? 1 : 0)};
      };
      count(all);
      if (ply < kOpeningPlies) count(opening);
    }
  }
  const auto game_count = static_cast<double>(games.size());
  fmt::print(
      "{}: {} games; evals for {:.1f}% of positions, {:.1f}% in the first 16 plies, {:.1f} a game; "
      "{:.1f} moves of theory a game\n",
      path, games.size(), 100 * all.hits / all.plies, 100 * opening.hits / opening.plies,
      all.hits / game_count, all.theory / game_count);
}

void run(Words words) {
  const std::string command = words.size() >= 3 ? words[0] : "";
  if (command == "choose") return run_choose(words[1], std::stoul(words[2]), words.subspan(3));
  if (command == "search")
    return run_search(words[1], std::clamp<std::uint64_t>(std::stoul(words[2]), 1, kMaxNodes));
  if (command != "measure") throw std::invalid_argument(std::string(kUsage));
  const std::string bytes = read_book(words[1]);
  describe(BookFile(bytes));
  const EvalBook book(bytes);
  for (const std::string& path : words.subspan(2)) measure(book, path);
}

}  // namespace
}  // namespace warpmate::book

int main(int count, char** words) {
  return warpmate::train::run_tool(count, words, warpmate::book::run);
}
