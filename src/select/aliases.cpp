#include "select/aliases.hpp"

#include <fmt/core.h>

#include <array>
#include <stdexcept>

#include "game/facts/player_names.hpp"
#include "game/tag_edits.hpp"
#include "game/text_hash.hpp"
#include "io/csv.hpp"
#include "io/input.hpp"
#include "pgn/limits.hpp"

namespace warpmate {
namespace {

/// Our tables put a ' before text that a spreadsheet would take for a formula, such as "-Tal-".
std::string name_in_cell(std::string_view cell) {
  std::string name = with_plain_blanks(io::printable(cell));
  if (name.starts_with('\'') && name.find_first_of("=+-@") == 1) name.erase(0, 1);
  return name;
}

}  // namespace

Aliases::Aliases(const std::string& path) {
  constexpr std::array<std::string_view, 2> kColumns{"name", "alias"};
  io::Input input(path, "", {});
  io::CsvReader table(input, input.name(), kColumns);
  while (const std::optional<std::vector<std::string>> cells = table.next()) {
    const std::string& name = (*cells)[table.header().places[0]];
    const std::string& alias = (*cells)[table.header().places[1]];
    const bool is_utf8 =
        io::utf8_length(name) == name.size() && io::utf8_length(alias) == alias.size();
    const std::string fault = is_utf8 ? add(name_in_cell(name), name_in_cell(alias))
                                      : "this row is not UTF-8; save the file as UTF-8";
    if (!fault.empty())
      throw std::invalid_argument(fmt::format("{}:{}: {}", input.name(), table.line(), fault));
  }
  if (players_.empty())
    throw std::invalid_argument(fmt::format("--aliases {}: this file has no aliases", path));
}

std::string Aliases::add(const std::string& name, const std::string& alias) {
  const std::string key = PlayerName(name).key();
  const std::string alias_key = PlayerName(alias).key();
  if (key.empty()) return alias_key.empty() ? "" : "this row has an alias, but no name";
  if (name.size() > pgn::kMaxTagBytes) return "this name is past the limit of 64 KiB a tag";
  const std::size_t player = by_key_.try_emplace(key, players_.size()).first->second;
  if (player == players_.size()) players_.push_back({name});
  if (const std::string& own = players_[player].front(); PlayerName(own).key() != key)
    return fmt::format("`{}` is an alias of `{}`, so put that in the column name", name, own);
  if (alias_key.empty()) return "";
  const std::size_t owner = by_key_.try_emplace(alias_key, player).first->second;
  if (owner != player) {
    return fmt::format("`{}` cannot stand for `{}`, since an earlier row has it for `{}`", alias,
                       name, players_[owner].front());
  }
  players_[player].push_back(alias);
  return "";
}

const Aliases::Spellings* Aliases::find(std::string_view written) const {
  const auto found = by_key_.find(PlayerName(written).key());
  return found != by_key_.end() ? &players_[found->second] : nullptr;
}

void Aliases::rename(CheckedGame& game) const {
  for (const std::string_view tag : {"White", "Black"}) {
    const Spellings* const player = find(game.written.tag_value(tag).value_or(""));
    if (player != nullptr && set_tag(game, tag, player->front())) game.lost_tag = tag;
  }
}

std::uint64_t Aliases::checksum() const {
  std::uint64_t sum = 0;
  for (const Spellings& player : players_) {
    for (const std::string& spelling : player)
      sum += hash_text(spelling, hash_text(player.front()));
  }
  return sum;
}

}  // namespace warpmate
