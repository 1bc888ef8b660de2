#include "openings/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "built_in_names.hpp"
#include "game/facts/tags.hpp"
#include "io/checksum.hpp"
#include "io/input.hpp"
#include "io/utf8.hpp"
#include "warpmate/notation/san.hpp"

namespace warpmate {
namespace {

constexpr std::array<std::string_view, 1> kSuffixes{".tsv"};
/// The built-in names are sought in so many plies, which leaves room for transpositions.
constexpr std::size_t kBuiltInPlies = 30;

/// A spreadsheet may have put a field in quotes.
std::vector<std::string> fields_of(std::string_view row) {
  std::vector<std::string> fields;
  for (std::size_t at = 0; at <= row.size();) {
    const std::size_t end = std::min(row.find('\t', at), row.size());
    const std::string_view field = pgn::trim(row.substr(at, end - at));
    const bool is_quoted = field.size() > 1 && field.front() == '"' && field.back() == '"';
    fields.push_back(io::as_utf8(is_quoted ? field.substr(1, field.size() - 2) : field));
    at = end + 1;
  }
  return fields;
}

NamedLine read_line(Opening opening, std::string_view moves, const std::string& place) {
  CheckedGame line;
  line.record.text = std::string(moves) + " *";
  check(line);
  if (line.status != GameStatus::Ok || line.moves.empty()) {
    throw std::runtime_error(place + ": " +
                             (line.status == GameStatus::Ok || moves.empty()
                                  ? "there are no moves"
                                  : line.diagnostics.all().back().message));
  }
  return {std::move(opening), line.start, std::move(line.moves)};
}

void read_file(const std::string& path, std::vector<NamedLine>& lines) {
  io::Input input(path, "", {});
  pgn::Splitter splitter(input);
  const pgn::Record first = splitter.next_line().value_or(pgn::Record{});
  pgn::refuse_nul_bytes(first, path);
  std::vector<std::size_t> columns;
  for (const std::vector<std::string> header = fields_of(pgn::folded(first.text));
       const std::string_view name : {"eco", "name", "pgn"}) {
    columns.push_back(std::ranges::find(header, name) - header.begin());
    if (columns.back() == header.size()) {
      throw std::runtime_error(
          path +
          ": its first line must name the columns eco, name and pgn, with tabs between them");
    }
  }
  while (const std::optional<pgn::Record> row = splitter.next_line()) {
    pgn::refuse_nul_bytes(*row, path);
    std::vector<std::string> fields = fields_of(row->text);
    fields.resize(std::max(fields.size(), std::ranges::max(columns) + 1));
    lines.push_back(read_line({fields[columns[0]], fields[columns[1]]}, fields[columns[2]],
                              fmt::format("{}:{}", path, row->start.line)));
  }
}

std::vector<NamedLine> built_in_lines() {
  std::vector<NamedLine> lines;
  std::string_view rows = kBuiltInOpenings;
  const auto skip_row = [&] { rows.remove_prefix(std::min(rows.find('\n'), rows.size() - 1) + 1); };
  for (skip_row(); !rows.empty(); skip_row()) {
    const std::vector<std::string> fields = fields_of(rows.substr(0, rows.find('\n')));
    lines.push_back(read_line({fields.at(0), fields.at(1)}, fields.at(2), fields.at(1)));
  }
  return lines;
}

Opening opening_in_tags(const pgn::Game& game) {
  std::string name = known_tag(game, "Opening");
  if (const std::string variation = known_tag(game, "Variation");
      !name.empty() && !variation.empty())
    name = fmt::format("{}: {}", name, variation);
  return {known_tag(game, "ECO"), name};
}

}  // namespace

std::vector<NamedLine> read_named_lines(std::span<const std::string> paths) {
  std::vector<NamedLine> lines;
  for (const std::string& path : io::expand_inputs(paths, kSuffixes)) read_file(path, lines);
  return lines;
}

OpeningNames::OpeningNames(std::span<const std::string> paths)
    : OpeningNames(std::in_place, read_named_lines(paths)) {}

const OpeningNames& OpeningNames::built_in() {
  static const OpeningNames names(std::in_place, built_in_lines());
  return names;
}

OpeningNames::OpeningNames(std::in_place_t /*tag*/, std::vector<NamedLine> lines) {
  for (auto& [opening, start, moves] : lines) {
    Position position = start;
    for (const Move move : moves) positions_.try_emplace((position = play(position, move)).key());
    checksum_ =
        io::checksum(opening.eco + opening.name + std::to_string(position.key()), checksum_);
    if (const Opening*& named = positions_[position.key()]; named == nullptr)
      named = &openings_.emplace_back(std::move(opening));
  }
}

std::pair<const Opening*, std::optional<int>> OpeningNames::follow(const CheckedGame& game,
                                                                   std::size_t plies) const {
  const Opening* named = nullptr;
  std::optional<int> theory_plies;
  Position position = game.start;
  if (position == Position::start()) theory_plies = 0;
  for (std::size_t ply = 0; ply < std::min(plies, game.moves.size()); ++ply) {
    const auto known = positions_.find((position = play(position, game.moves[ply])).key());
    if (known == positions_.end()) continue;
    theory_plies = ply + 1;
    if (known->second != nullptr) named = known->second;
  }
  return {named, theory_plies};
}

Opening OpeningNames::find(const CheckedGame& game) const {
  Opening opening = opening_in_tags(game.written);
  if (!positions_.empty()) {
    const auto [named, theory_plies] = follow(game, game.moves.size());
    if (named != nullptr) opening = *named;
    opening.theory_plies = theory_plies;
  } else if (opening.name.empty()) {
    // The built-in table is too small to say where theory ends.
    const Opening* const named = built_in().follow(game, kBuiltInPlies).first;
    if (named != nullptr) opening = {opening.eco.empty() ? named->eco : opening.eco, named->name};
  }
  return opening;
}

}  // namespace warpmate
