// Text that people take for PGN or for positions, and that is something else.
#pragma once

#include <string>
#include <string_view>

namespace warpmate::pgn {

/// By the start of a text. A file's name counts only where that is not plainly something else.
bool holds_json(std::string_view head, std::string_view name);

/// Whether it is a JSON file whose first record has a game, unlike our own tables.
bool is_site_export(const std::string& path);

/// Throws, saying how to get PGN, if `head` is the start of JSON, a web page or a document.
void refuse_foreign_text(std::string_view head, const std::string& name);

}  // namespace warpmate::pgn
