#include "jobs/curating/tag_changes.hpp"

#include <algorithm>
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

}  // namespace warpmate
