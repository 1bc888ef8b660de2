#include "analysis/eval_book/eval_book.hpp"
#include "engine/embed.hpp"

WARPMATE_EMBED(warpmate_book, WARPMATE_BOOK_FILE);

namespace warpmate {

std::string_view embedded_book_bytes() { return {warpmate_book_begin, warpmate_book_end}; }

}  // namespace warpmate
