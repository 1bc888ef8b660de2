// The opening book: our own evals of the positions that games most often reach, and which moves
// are theory. Each answer depends on the position alone.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/eval_book/file.hpp"
#include "warpmate/analysis/notes.hpp"

namespace warpmate {

/// Any number of threads may use it at once.
class EvalBook {
 public:
  /// `bytes` must outlive it. Throws as EvalBookFile does.
  explicit EvalBook(std::string_view bytes);

  /// The first six hex digits of its checksum.
  [[nodiscard]] std::string id() const;
  /// `nodes` are those that the book's own search took. The line follows the book while it can.
  [[nodiscard]] std::optional<SearchResult> find(const Position& position) const;
  /// Whether masters play this move there, or it belongs to a named gambit or a sound named line.
  /// A move with a judgement is theory only if it offers a named gambit, or if it is an inaccuracy
  /// that masters often choose.
  [[nodiscard]] bool is_theory(const Position& position, Move move,
                               Judgement judgement = Judgement::None) const;

 private:
  /// An open-addressed table, because filling a std::unordered_map would delay every start.
  struct Slot {
    Key key = 0;
    std::size_t offset = 0;
  };

  [[nodiscard]] std::size_t slot_of(Key key) const;
  [[nodiscard]] std::optional<BookEntry> entry_of(const Position& position) const;

  EvalBookFile file_;
  std::vector<Slot> slots_;
  /// By the high bits of a move's key. It fits a cache, and so spares most moves a look at the
  /// slots.
  std::vector<bool> may_be_theory_;
};

std::string_view embedded_book_bytes();
const EvalBook& embedded_eval_book();

}  // namespace warpmate
