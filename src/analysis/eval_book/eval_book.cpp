#include "analysis/eval_book/eval_book.hpp"

#include <fmt/format.h>

#include <bit>

namespace warpmate {
namespace {

/// Beyond this halfmove clock the fifty-move rule may bear on an eval.
constexpr int kMostQuietPlies = 40;

constexpr int kFilterBits = 19;

Key key_of_move(const Position& position, Move move) {
  return position.key() ^ scramble(~Key{move.bits()});
}

}  // namespace

EvalBook::EvalBook(std::string_view bytes) : file_(bytes), may_be_theory_(1 << kFilterBits) {
  // The table is filled afterwards, so that its cache misses overlap.
  std::vector<Slot> found;
  found.reserve(file_.record_count());
  file_.for_each_record([&](const BookRecord& record, const Position& before, const Position& after,
                            std::size_t offset) {
    if (record.move.is_theory) {
      const Key key = key_of_move(before, record.move.move);
      found.push_back({key, offset});
      may_be_theory_[key >> (64 - kFilterBits)] = true;
    }
    if (record.entry && record.entry->nodes > 0) found.push_back({after.key(), offset});
  });
  slots_.resize(std::bit_ceil(found.size() * 3 / 2 + 1));
  for (const Slot& slot : found) slots_[slot_of(slot.key)] = slot;
}

std::string EvalBook::id() const { return fmt::format("{:06x}", file_.checksum() >> 8); }

/// The slot that holds the key, or else the empty one where it belongs.
std::size_t EvalBook::slot_of(Key key) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = key & mask;
  while (slots_[slot].key != key && slots_[slot].key != 0) slot = (slot + 1) & mask;
  return slot;
}

std::optional<BookEntry> EvalBook::entry_of(const Position& position) const {
  Slot slot = slots_[slot_of(position.key())];
  return slot.key != 0 ? file_.read_record(slot.offset).entry : std::nullopt;
}

std::optional<SearchResult> EvalBook::find(const Position& position) const {
  std::optional<BookEntry> entry = entry_of(position);
  if (!entry || position.halfmove_clock() > kMostQuietPlies) return std::nullopt;
  SearchResult result{};
  result.earlier_score = result.score = entry->score;
  result.depth = entry->depth;
  result.nodes = entry->nodes;
  Line& line = result.line;
  for (Position at = position; line.length < Line::kMaxPlies && !entry->best.is_null();) {
    at = at.after(entry->best);
    const std::optional<BookEntry> next = entry_of(at);
    if (!next) break;
    line.moves[line.length++] = entry->best;
    entry = next;
  }
  for (int i = 0; i < entry->line.length && line.length < Line::kMaxPlies; ++i)
    line.moves[line.length++] = entry->line.moves[i];
  return result;
}

bool EvalBook::is_theory(const Position& position, Move move, Judgement judgement) const {
  const Key key = key_of_move(position, move);
  if (!may_be_theory_[key >> (64 - kFilterBits)]) return false;
  Slot slot = slots_[slot_of(key)];
  if (slot.key == 0 || judgement == Judgement::None) return slot.key != 0;
  const BookMove known = file_.read_record(slot.offset).move;
  return known.offers_gambit || (known.is_popular && judgement == Judgement::Inaccuracy);
}

const EvalBook& embedded_eval_book() {
  static const EvalBook book(embedded_book_bytes());
  return book;
}

}  // namespace warpmate
