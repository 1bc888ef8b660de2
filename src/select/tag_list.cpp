#include "select/tag_list.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "game/facts/player_names.hpp"
#include "game/text_hash.hpp"
#include "io/input.hpp"
#include "pgn/lexer.hpp"
#include "pgn/splitter.hpp"
#include "select/criteria.hpp"

namespace warpmate {
namespace {

constexpr std::string_view kColumnSeparators = ",;\t";

bool is_quoted(std::string_view field) {
  return field.size() > 2 && field.starts_with('"') && field.ends_with('"');
}

/// A spreadsheet puts a value with a comma in quotes, and doubles those within it.
std::string unquoted(std::string_view field) {
  std::string value;
  for (std::size_t at = 1; at + 1 < field.size(); ++at) {
    value += field[at];
    if (field.substr(at).starts_with("\"\"")) ++at;
  }
  return value;
}

/// Empty columns leave their separators at the ends of a line.
std::string_view without_empty_columns(std::string_view line) {
  constexpr std::string_view kEmpty = ",; \t";
  line.remove_prefix(std::min(line.find_first_not_of(kEmpty), line.size()));
  return line.substr(0, line.find_last_not_of(kEmpty) + 1);
}

/// A bare comma is no proof, since names have them too.
bool has_several_columns(std::string_view line) {
  if (line.find('\t') != std::string_view::npos) return true;
  if (!line.starts_with('"'))
    return line.find(",\"") != std::string_view::npos || line.find(";\"") != std::string_view::npos;
  std::size_t at = 1;
  while ((at = line.find('"', at)) != std::string_view::npos && line.substr(at).starts_with("\"\""))
    at += 2;
  return at != std::string_view::npos && line.substr(at + 1).find_first_of(kColumnSeparators) == 0;
}

/// As "game,site" is, for the tag Site.
bool is_header_of_table(std::string_view line, std::string_view tag) {
  if (line.find_first_of(kColumnSeparators) == std::string_view::npos) return false;
  for (std::size_t end = 0; !line.empty(); line.remove_prefix(std::min(end + 1, line.size()))) {
    end = std::min(line.find_first_of(kColumnSeparators), line.size());
    if (pgn::folded(pgn::trim(line.substr(0, end))) == pgn::folded(tag)) return true;
  }
  return false;
}

}  // namespace

TagList::TagList(const std::string& option_value)
    : name_(option_value.substr(0, option_value.find('='))),
      has_players_(pgn::same_name(name_, "White") || pgn::same_name(name_, "Black")) {
  if (!pgn::is_tag_name(name_) || name_.size() + 1 >= option_value.size())
    refuse_value("--tag-list", option_value, "NAME=FILE, with a tag's name");
  path_ = option_value.substr(name_.size() + 1);
  io::Input input(path_, "", {});
  pgn::Splitter lines(input);
  // Checkpoints and parts store the checksum, so what goes into it must stay as it is.
  std::unordered_set<std::uint64_t> hashes;
  while (const std::optional<pgn::Record> line = lines.next_line()) {
    pgn::refuse_nul_bytes(*line, input.name());
    if (const std::string_view fault = add_line(line->text); !fault.empty())
      throw std::invalid_argument(fmt::format("{}:{}: {}", input.name(), line->start.line, fault));
    const std::string_view value = pgn::trim(line->text);
    hashes.insert(hash_text(value));
    if (is_quoted(value)) hashes.insert(hash_text(pgn::trim(unquoted(value))));
  }
  for (const std::uint64_t hash : hashes) checksum_ += hash;
  if (keys_.empty())
    refuse_value("--tag-list", option_value, "a value on each line, but this file is empty");
}

std::string_view TagList::add_line(std::string_view line) {
  if (io::utf8_length(line) < line.size()) return "this line is not UTF-8; save the list as UTF-8";
  const std::string plain = with_plain_blanks(line);
  const std::string_view field = without_empty_columns(plain);
  if (field.empty() || field == "\"\"") return "";
  if (has_several_columns(field) || (keys_.empty() && is_header_of_table(field, name_)))
    return "this line has several columns; --tag-list needs a file with just one";
  const std::string value = is_quoted(field) ? unquoted(field) : std::string(field);
  has_separator_in_each_line_ = has_separator_in_each_line_ && !is_quoted(field) &&
                                field.find_first_of(kColumnSeparators) != std::string_view::npos;
  example_ = value;
  // Any of these may be what the tag holds. Our tables put a ' before text such as "-Tal-".
  const std::string_view unguarded =
      std::string_view(value).substr(value.starts_with('\'') ? 1 : 0);
  for (const std::string_view form :
       {std::string_view(plain), std::string_view(value), unguarded}) {
    if (std::string key = key_of(form); !key.empty()) keys_.insert(std::move(key));
  }
  return "";
}

std::string TagList::key_of(std::string_view value) const {
  std::string key = has_players_ ? PlayerName(value).key() : "";
  return key.empty() ? with_plain_blanks(value) : key;
}

bool TagList::contains(std::string_view value) const {
  if (!keys_.contains(key_of(value))) return false;
  if (!has_matched_) has_matched_ = true;
  return true;
}

std::string TagList::why_nothing_matches() const {
  return fmt::format(
      "--tag-list {}={}: no game that the other filters pass has any of its values, such as `{}`{}",
      name_, path_, io::printable(pgn::excerpt(example_)),
      has_separator_in_each_line_ ? ". If the file has several columns, keep just one" : "");
}

}  // namespace warpmate
