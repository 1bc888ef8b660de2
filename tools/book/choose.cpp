#include "choose.hpp"

#include <algorithm>
#include <unordered_set>

#include "analysis/reasons/board.hpp"
#include "openings/names.hpp"

namespace warpmate::book {
namespace {

/// Games count for their first 15 moves.
constexpr std::size_t kPlies = 30;
/// A move that masters played once may have been a slip.
constexpr int kTheoryGames = 2;
/// Masters often choose a move that has so many games and this percentage of its position's, or
/// else the larger number of games.
constexpr int kPopularGames = 30;
constexpr int kPopularShare = 20;
constexpr int kVeryPopularGames = 200;
/// Of BookEntry's ten million games, this many are amateurs', who play most of those annotated.
constexpr double kAmateurGames = 7e6;
constexpr double kMasterGames = 3e6;
/// A position seen n times in a sample is likely to be seen about n - 0.8 times in the next.
constexpr double kDiscount = 0.8;

using Path = std::vector<Position>;
using Lines = std::vector<std::span<const Move>>;

Path path_of(std::span<const Move> moves) {
  Path path{Position::start()};
  for (const Move move : moves) path.push_back(path.back().after(move));
  return path;
}

Key key_of_step(const Path& path, std::size_t ply) {
  return scramble(path[ply].key()) ^ path[ply + 1].key();
}

/// Collections hold one game several times, with other last moves.
Lines openings_of(std::span<const train::Game> games) {
  constexpr std::size_t kTellingPlies = 50;
  Lines lines;
  std::unordered_set<Key> seen;
  for (const train::Game& game : games) {
    const auto first = [&](std::size_t plies) {
      return std::span(game.moves).first(std::min(game.moves.size(), plies));
    };
    if (game.start == Position::start() &&
        seen.insert(path_of(first(kTellingPlies)).back().key()).second)
      lines.push_back(first(kPlies));
  }
  return lines;
}

/// How many lines have each key that `key_at(path, ply)` gives, if at least two do.
template <typename KeyAt>
std::unordered_map<Key, int> count_repeats(const Lines& lines, KeyAt key_at) {
  std::vector<Key> keys;
  for (const std::span<const Move> line : lines) {
    const Path path = path_of(line);
    const std::ptrdiff_t first = std::ssize(keys);
    for (std::size_t ply = 0; ply < line.size(); ++ply) {
      const Key key = key_at(path, ply);
      if (std::find(keys.begin() + first, keys.end(), key) == keys.end()) keys.push_back(key);
    }
  }
  std::ranges::sort(keys);
  std::unordered_map<Key, int> counts;
  for (std::size_t i = 1; i < keys.size(); ++i) {
    if (keys[i] == keys[i - 1]) ++counts.try_emplace(keys[i], 1).first->second;
  }
  return counts;
}

using Frequencies = std::unordered_map<Key, double>;

void add_frequencies(const Lines& lines, double games, Frequencies& frequencies) {
  const auto reached = [](const Path& path, std::size_t ply) { return path[ply + 1].key(); };
  for (const auto& [key, count] : count_repeats(lines, reached))
    frequencies[key] += (count - kDiscount) * games / static_cast<double>(lines.size());
}

void keep_most_frequent(Frequencies& frequencies, std::size_t count) {
  if (frequencies.size() <= count) return;
  std::vector<double> values;
  for (const auto& [key, frequency] : frequencies) values.push_back(frequency);
  std::ranges::sort(values, std::greater{});
  std::erase_if(frequencies, [&](const auto& pair) { return pair.second <= values[count]; });
}

/// Adds the line's move from `ply`, and those before it as far back as the tree lacks a position.
BookMove& connect(Tree& tree, std::span<const Move> line, const Path& path, std::size_t ply) {
  if (tree.find(path[ply]) == nullptr) connect(tree, line, path, ply - 1);
  return tree.add_move(path[ply], line[ply]);
}

void add_positions(Tree& tree, const Lines& lines, const Frequencies& frequencies) {
  for (const std::span<const Move> line : lines) {
    const Path path = path_of(line);
    for (std::size_t ply = 0; ply < line.size(); ++ply) {
      const auto found = frequencies.find(path[ply + 1].key());
      if (found == frequencies.end()) continue;
      if (tree.find(path[ply + 1]) == nullptr) connect(tree, line, path, ply);
      std::optional<BookEntry>& entry = tree.find(path[ply + 1])->entry;
      if (!entry) entry = BookEntry{.frequency = static_cast<std::uint32_t>(found->second)};
    }
  }
}

void add_masters_moves(Tree& tree, const Lines& lines) {
  const std::unordered_map<Key, int> counts = count_repeats(lines, key_of_step);
  const std::unordered_map<Key, int> visits =
      count_repeats(lines, [](const Path& path, std::size_t ply) { return path[ply].key(); });
  for (const std::span<const Move> line : lines) {
    const Path path = path_of(line);
    for (std::size_t ply = 0; ply < line.size(); ++ply) {
      const auto found = counts.find(key_of_step(path, ply));
      if (found == counts.end() || found->second < kTheoryGames) continue;
      const int games = found->second;
      BookMove& move = connect(tree, line, path, ply);
      move.is_established = true;
      move.is_popular =
          games >= kVeryPopularGames ||
          (games >= kPopularGames && 100 * games >= kPopularShare * visits.at(path[ply].key()));
    }
  }
}

/// Whether the side that has just moved is behind in material, or can be made so by a capture.
bool has_offered_material(const Position& position) {
  const Color mover = opponent(position.side_to_move());
  return material_lead(position, mover) < largest_threat(position, mover);
}

/// "King's Gambit Accepted: Muzio Gambit" names a gambit. Its "Tumbleweed" and a gambit's longer
/// lines do not. The table may name a gambit only after the reply to its offer.
void add_gambit_offers(Tree& tree, const std::vector<NamedLine>& lines) {
  std::unordered_map<Key, std::string_view> names;
  for (const NamedLine& line : lines) names[path_of(line.moves).back().key()] = line.opening.name;
  for (const NamedLine& line : lines) {
    const std::string& name = line.opening.name;
    if (!name.ends_with("ambit") || line.moves.size() > BookRecord::kMaxPly) continue;
    const Path path = path_of(line.moves);
    const bool is_named_earlier =
        std::any_of(path.begin(), path.end() - 1, [&](const Position& at) {
          const auto named = names.find(at.key());
          return named != names.end() && named->second.starts_with(name);
        });
    std::size_t plies = line.moves.size();
    if (plies > 1 && !has_offered_material(path[plies])) --plies;
    if (!is_named_earlier && has_offered_material(path[plies]))
      connect(tree, line.moves, path, plies - 1).offers_gambit = true;
  }
}

/// A move belongs to the next named position of its line. So 2... f6 is the Damiano Defence, and
/// no part of the gambit that White may answer with.
void add_named_lines(Tree& tree, const std::vector<NamedLine>& lines) {
  std::unordered_map<Key, bool> is_gambit;
  for (const NamedLine& line : lines) {
    const std::string& name = line.opening.name;
    is_gambit[path_of(line.moves).back().key()] |=
        name.find("Gambit") != std::string::npos || name.find("gambit") != std::string::npos;
  }
  for (const NamedLine& line : lines) {
    if (line.moves.size() > BookRecord::kMaxPly) continue;
    const Path path = path_of(line.moves);
    bool is_in_gambit = false;
    for (std::size_t ply = line.moves.size(); ply-- > 0;) {
      if (const auto named = is_gambit.find(path[ply + 1].key()); named != is_gambit.end())
        is_in_gambit = named->second;
      BookMove& move = connect(tree, line.moves, path, ply);
      move.is_named = true;
      move.is_established = move.is_established || is_in_gambit;
      std::optional<BookEntry>& entry = tree.find(path[ply + 1])->entry;
      if (!entry) entry.emplace();
    }
  }
}

}  // namespace

Tree choose(const Sources& sources, std::size_t count) {
  const Lines amateurs = openings_of(sources.amateurs);
  const Lines masters = openings_of(sources.masters);
  Frequencies frequencies;
  add_frequencies(amateurs, kAmateurGames, frequencies);
  add_frequencies(masters, kMasterGames, frequencies);
  keep_most_frequent(frequencies, count);

  Tree tree;
  tree.find(Position::start())->entry =
      BookEntry{.frequency = static_cast<std::uint32_t>(kAmateurGames + kMasterGames)};
  add_positions(tree, amateurs, frequencies);
  add_positions(tree, masters, frequencies);
  add_masters_moves(tree, masters);
  const std::vector<NamedLine> named = read_named_lines(sources.openings);
  add_named_lines(tree, named);
  add_gambit_offers(tree, named);
  return tree;
}

}  // namespace warpmate::book
