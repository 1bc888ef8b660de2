// warpmate_book: makes, deepens and measures the opening book. See data/book/README.md.
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "analysis/eval_book/eval_book.hpp"
#include "choose.hpp"
#include "command_line.hpp"
#include "evals.hpp"
#include "io/input.hpp"
#include "io/output.hpp"

namespace warpmate::book {
namespace {

struct Options {
  std::string book;
  std::size_t count = 0;
  std::uint32_t nodes = 0;
  std::vector<std::string> amateurs, masters, openings, excepted, earlier_books, games;
};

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

void run_choose(const Options& options) {
  const auto amateurs = train::read_games(options.amateurs, options.excepted);
  const auto masters = train::read_games(options.masters, options.excepted);
  Tree tree = choose({amateurs, masters, options.openings}, options.count);
  for (const std::string& earlier : options.earlier_books)
    keep_searches(tree, Tree(EvalBookFile(read_book(earlier))));
  save(tree, options.book);
  fmt::print("{} positions, from {} games of amateurs and {} of masters\n", tree.entries().size(),
             amateurs.size(), masters.size());
}

/// It saves as it goes, so a run that is stopped can be started again.
void run_search(const std::string& path, std::uint32_t nodes) {
  Tree tree{EvalBookFile(read_book(path))};
  search(tree, nodes, [&](std::size_t done, std::size_t all) {
    if (done < all) save(tree, path);
    fmt::print(stderr, "{} of {} positions searched\n", done, all);
  });
  save(tree, path);
}

void describe(const EvalBookFile& file) {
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

void run_measure(const Options& options) {
  const std::string bytes = read_book(options.book);
  describe(EvalBookFile(bytes));
  const EvalBook book(bytes);
  for (const std::string& path : options.games) measure(book, path);
}

void declare(CLI::App& app, Options& options) {
  const auto add_command = [&](const char* name, const char* summary) -> CLI::App& {
    CLI::App& command = *app.add_subcommand(name, summary);
    command.add_option("BOOK", options.book)->required();
    return command;
  };
  CLI::App& choosing = add_command("choose", "Choose its positions");
  choosing.add_option("COUNT", options.count)->required();
  choosing.add_option("--amateurs", options.amateurs, "PGN files");
  choosing.add_option("--masters", options.masters, "PGN files");
  choosing.add_option("--openings", options.openings, "Tables of named lines");
  choosing.add_option("--except", options.excepted, "PGN files of games to leave out");
  choosing.add_option("--from", options.earlier_books, "Books whose searches are kept");
  choosing.callback([&] { run_choose(options); });
  CLI::App& searching = add_command("search", "Search its positions");
  searching.add_option("NODES", options.nodes)->required()->check(CLI::Range(1U, kMaxNodes));
  searching.callback([&] { run_search(options.book, options.nodes); });
  CLI::App& measuring = add_command("measure", "Say how much of some games it covers");
  measuring.add_option("PGN", options.games)->required();
  measuring.callback([&] { run_measure(options); });
  app.require_subcommand(1);
}

}  // namespace
}  // namespace warpmate::book

int main(int count, char** words) {
  using namespace warpmate::book;
  return warpmate::run_tool("warpmate_book",
                            "Makes, deepens and measures the built-in book of evals.", count, words,
                            declare, [](const Options&) { return 0; });
}
