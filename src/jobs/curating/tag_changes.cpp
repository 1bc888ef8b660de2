#include "jobs/curating/tag_changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "game/tag_edits.hpp"
#include "pgn/limits.hpp"
#include "select/criteria.hpp"

namespace warpmate {

TagChanges::TagChanges(std::span<const std::string> set, std::span<const std::string> dropped)
    : dropped_(dropped.begin(), dropped.end()) {
  std::set<std::string> names;
  for (const std::string& name : dropped) {
    if (!pgn::is_tag_name(name)) refuse_value("--drop-tag", name, "a tag's name");
    if (pgn::same_name(name, "FEN") || pgn::same_name(name, "Result"))
      refuse_value("--drop-tag", name, "another tag, since a game needs its FEN and its Result");
    names.insert(pgn::folded(name));
  }
  for (const std::string& text : set) {
    const auto refuse = [&](std::string_view expected) {
      refuse_value("--set-tag", io::printable(pgn::excerpt(text)), expected);
    };
    const std::string name = text.substr(0, text.find('='));
    if (name == text || !pgn::is_tag_name(name)) refuse("NAME=VALUE, with a tag's name");
    const std::string value = text.substr(name.size() + 1);
    if (text.size() > pgn::kMaxTagBytes ||
        std::ranges::any_of(value, [](unsigned char c) { return c < ' '; }))
      refuse("a value on one line, of at most 64 KiB");
    if (pgn::same_name(name, "FEN")) refuse("another tag, since the moves depend on the FEN");
    if (pgn::same_name(name, "Result") && !pgn::read_result(value))
      refuse("1-0, 0-1, 1/2-1/2 or *");
    if (!names.insert(pgn::folded(name)).second) refuse("only one change of each tag");
    set_.emplace_back(name, value);
  }
}

void TagChanges::apply(CheckedGame& game) const {
  for (const std::string& name : dropped_) {
    if (drop_tag(game, name)) game.lost_tag = name;
  }
  for (const auto& [name, value] : set_) {
    if (set_tag(game, name, value)) game.lost_tag = name;
  }
}

pgn::Record TagChanges::changed_record(CheckedGame& game) const {
  pgn::Record record = game.record;
  const std::vector<pgn::Tag> before = game.written.tags;
  if (before.empty() || (set_.empty() && dropped_.empty())) return record;
  apply(game);
  const auto place = [&](std::string_view part) { return part.data() - game.record.text.data(); };
  for (const pgn::Tag& tag : std::views::reverse(before)) {
    const pgn::Tag* const now = game.written.find_tag(tag.name);
    if (now == nullptr || sets(tag.name))
      record.text.replace(place(tag.value), tag.value.size(), now != nullptr ? now->value : "?");
  }
  const std::size_t first = record.text.rfind('[', place(before.front().name));
  for (const pgn::Tag& tag : std::views::reverse(game.written.tags)) {
    const auto is_same = [&](const pgn::Tag& old) { return pgn::same_name(old.name, tag.name); };
    if (std::ranges::none_of(before, is_same))
      record.text.insert(first, fmt::format("[{} \"{}\"]\n", tag.name, tag.value));
  }
  return record;
}

bool TagChanges::sets(std::string_view name) const {
  return std::ranges::any_of(set_,
                             [&](const auto& tag) { return pgn::same_name(tag.first, name); });
}

}  // namespace warpmate
