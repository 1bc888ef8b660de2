#include "pgn/foreign.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "io/input.hpp"
#include "io/paths.hpp"
#include "pgn/lexer.hpp"
#include "pgn/splitter.hpp"
#include "pgn/text.hpp"

namespace warpmate::pgn {
namespace {

bool take(std::string_view& text, char wanted) {
  const std::string_view rest = text.substr(skip_blanks(text, 0));
  if (!rest.starts_with(wanted)) return false;
  text = rest.substr(1);
  return true;
}

bool has_tag_line(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); at = skip_blanks(text, find_line_end(text, at))) {
    if (opens_tag(text.substr(at))) return true;
  }
  return false;
}

/// A comment may start as an object does, so it takes a key, a colon and a value, and no tags.
bool is_json(std::string_view head) {
  std::string_view rest = head;
  const bool is_array = take(rest, '[');
  if (is_array && (take(rest, '"') || take(rest, ']'))) return !has_tag_line(head);
  if (!take(rest, '{') || !take(rest, '"')) return false;
  rest.remove_prefix(std::min(rest.find('"'), rest.size()));
  if (!take(rest, '"') || !take(rest, ':')) return false;
  rest = trim(rest);
  const bool has_value = rest.find_first_of("\"[{-0123456789") == 0 || rest.starts_with("true") ||
                         rest.starts_with("false") || rest.starts_with("null");
  return has_value && !has_tag_line(head);
}

std::string_view advice_on(std::string_view head) {
  if (is_json(head)) {
    return "JSON. If it has games from Lichess or Chess.com, `warpmate convert` writes them as "
           "PGN, "
           "or their positions with -o FILE.epd";
  }
  const std::string start = folded(head.substr(0, 32));
  const auto begins = [&](std::string_view mark) { return start.starts_with(mark); };
  constexpr auto kPages = std::to_array<std::string_view>(
      {"<!doctype", "<html", "<head", "<body", "<meta", "<!--", "<?xml", "from: <saved by"});
  if (std::ranges::any_of(kPages, begins))
    return "a web page (HTML), not PGN. Use the page's link that downloads or exports PGN";
  if (begins("{\\rtf") || begins("%pdf-"))
    return "a document (RTF or PDF), not PGN. Save its games as plain text";
  return "";
}

bool is_named_json(std::string_view name) {
  const std::string suffix = io::content_suffix(name);
  return suffix == ".json" || suffix == ".ndjson" || suffix == ".jsonl";
}

}  // namespace

bool holds_json(std::string_view head, std::string_view name) {
  head.remove_prefix(skip_blanks(head, 0));
  return is_json(head) || (is_named_json(name) && head.find("\":") != std::string_view::npos &&
                           !has_tag_line(head) && advice_on(head).empty());
}

bool is_site_export(const std::string& path) {
  constexpr std::size_t kHeadBytes = 16 << 10;
  if (!is_named_json(path) || !io::can_read_twice(path)) return false;
  io::Input input(path, "", {});
  Splitter splitter(input);
  std::string head(splitter.peek(kHeadBytes).substr(0, kHeadBytes));
  std::erase(head, ' ');
  return head.find(R"("pgn":")") != std::string::npos ||
         head.find(R"("moves":")") != std::string::npos;
}

void refuse_foreign_text(std::string_view head, const std::string& name) {
  if (const std::string_view advice = advice_on(head.substr(skip_blanks(head, 0))); !advice.empty())
    throw std::runtime_error(fmt::format("cannot read {}: it is {}", name, advice));
}

}  // namespace warpmate::pgn
