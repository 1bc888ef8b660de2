#include "game/tag_list.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "game/criteria.hpp"
#include "game/text_hash.hpp"
#include "io/input.hpp"
#include "pgn/lexer.hpp"
#include "pgn/splitter.hpp"

namespace warpmate {
namespace {

/// A spreadsheet puts a value with a comma in quotes, and doubles those within it.
std::string unquoted(std::string_view field) {
  std::string value;
  for (std::size_t at = 1; at + 1 < field.size(); ++at) {
    value += field[at];
    if (field.substr(at).starts_with("\"\"")) ++at;
  }
  return value;
}

}  // namespace

TagList::TagList(const std::string& option_value)
    : name_(option_value.substr(0, option_value.find('='))) {
  if (!pgn::is_tag_name(name_) || name_.size() + 1 >= option_value.size())
    refuse_value("--tag-list", option_value, "NAME=FILE, with a tag's name");
  path_ = option_value.substr(name_.size() + 1);
  io::Input input(path_, "", {});
  pgn::Splitter lines(input);
  while (const std::optional<pgn::Record> line = lines.next_line()) {
    if (io::utf8_length(line->text) < line->text.size()) {
      throw std::invalid_argument(fmt::format(
          "{}:{}: this line is not UTF-8; save the list as UTF-8", input.name(), line->start.line));
    }
    const std::string_view value = pgn::trim(line->text);
    add(value);
    if (value.size() > 2 && value.starts_with('"') && value.ends_with('"')) add(unquoted(value));
  }
}

void TagList::add(std::string_view value) {
  value = pgn::trim(value);
  if (values_.emplace(value).second) checksum_ += hash_text(value);
}

bool TagList::contains(std::string_view value) const {
  return values_.contains(std::string(pgn::trim(value)));
}

}  // namespace warpmate
