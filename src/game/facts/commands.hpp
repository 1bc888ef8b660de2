// The commands inside comments, such as [%clk 0:04:47].
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace warpmate {

struct CommentCommand {
  std::string_view text;   // with its brackets
  std::string_view value;  // without blanks at either end

  /// What follows it in the comment in which it was found.
  [[nodiscard]] std::string_view rest_of(std::string_view comment) const {
    return {text.end(), comment.end()};
  }
};

/// The first whole command of that name.
std::optional<CommentCommand> find_command(std::string_view comment, std::string_view name);

/// A comment without any of its commands.
std::string words_of(std::string_view comment);

/// What is left without the commands of that name whose value passes the test, or nothing if there
/// are none.
std::optional<std::string> without_commands(std::string_view comment, std::string_view name,
                                            bool (*is_dropped)(std::string_view value));

/// Joins two texts by one space, without blanks at their ends.
void append_words(std::string& out, std::string_view words);

}  // namespace warpmate
