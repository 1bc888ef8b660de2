#include "game/facts/commands.hpp"

#include <algorithm>

#include "pgn/text.hpp"

namespace warpmate {
namespace {

constexpr std::string_view kOpening = "[%";
constexpr std::size_t kNowhere = std::string_view::npos;

bool is_bracket(char c) { return c == '[' || c == ']'; }

/// The command of that name with which `text` starts.
std::optional<CommentCommand> command_at(std::string_view text, std::string_view name) {
  const std::size_t name_end = kOpening.size() + name.size();
  if (text.size() <= name_end || text[0] != '[' || text[1] != '%') return std::nullopt;
  // Names are so short that a loop is quicker than a call.
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (text[kOpening.size() + i] != name[i]) return std::nullopt;
  }
  if (pgn::skip_blanks(text, name_end) == name_end) return std::nullopt;
  const auto* const end = std::find_if(text.begin() + name_end, text.end(), is_bracket);
  if (end == text.end() || *end != ']') return std::nullopt;
  return CommentCommand{{text.begin(), end + 1}, pgn::trim({text.begin() + name_end, end})};
}

}  // namespace

std::optional<CommentCommand> find_command(std::string_view comment, std::string_view name) {
  for (std::size_t at = comment.find('['); at != kNowhere; at = comment.find('[', at + 1)) {
    if (const auto command = command_at(comment.substr(at), name)) return command;
  }
  return std::nullopt;
}

std::string words_of(std::string_view comment) {
  std::string words;
  for (std::size_t at = comment.find(kOpening); at != kNowhere; at = comment.find(kOpening)) {
    const std::size_t end = comment.find(']', at);
    if (end == kNowhere) break;
    append_words(words, comment.substr(0, at));
    comment.remove_prefix(end + 1);
  }
  append_words(words, comment);
  return words;
}

std::optional<std::string> without_commands(std::string_view comment, std::string_view name,
                                            bool (*is_dropped)(std::string_view value)) {
  if (!find_command(comment, name)) return std::nullopt;
  // Commands are sought in what is kept, so that dropping one cannot leave another behind.
  std::string kept;
  bool has_dropped = false;
  bool follows_dropped = true;
  while (!comment.empty()) {
    const std::string_view piece = comment.substr(0, std::min(comment.find(']'), kNowhere - 1) + 1);
    comment.remove_prefix(piece.size());
    follows_dropped ? append_words(kept, piece) : void(kept += piece);
    const std::size_t open = piece.ends_with(']') ? kept.find_last_of("[]", kept.size() - 2) : 0;
    const auto command =
        open == kNowhere ? std::nullopt : command_at(std::string_view(kept).substr(open), name);
    follows_dropped = command && piece.ends_with(']') && is_dropped(command->value);
    if (follows_dropped) kept.resize(pgn::trim(std::string_view(kept).substr(0, open)).size());
    has_dropped = has_dropped || follows_dropped;
  }
  return has_dropped ? std::optional(std::string(pgn::trim(kept))) : std::nullopt;
}

void append_words(std::string& out, std::string_view words) {
  words = pgn::trim(words);
  if (!out.empty() && !words.empty()) out += ' ';
  out += words;
}

}  // namespace warpmate
