#include "game/tag_edits.hpp"

#include "pgn/writer.hpp"

namespace warpmate {
namespace {

bool says_something(const pgn::Tag& tag) {
  return tag.value.find_first_not_of("?. ") != std::string_view::npos;
}

}  // namespace

bool set_tag(CheckedGame& game, std::string_view name, std::string_view value) {
  if (game.written.find_tag(name) == nullptr) game.written.tags.push_back({name, ""});
  const std::string& escaped = game.added_texts.emplace_front(pgn::escaped_value(value));
  bool loses_value = false;
  for (pgn::Tag& tag : game.written.tags) {
    if (!pgn::same_name(tag.name, name)) continue;
    loses_value = loses_value || (says_something(tag) && pgn::without_escapes(tag.value) != value);
    tag.value = escaped;
  }
  return loses_value;
}

bool drop_tag(CheckedGame& game, std::string_view name) {
  bool loses_value = false;
  std::erase_if(game.written.tags, [&](const pgn::Tag& tag) {
    if (!pgn::same_name(tag.name, name)) return false;
    loses_value = loses_value || says_something(tag);
    return true;
  });
  return loses_value;
}

}  // namespace warpmate
