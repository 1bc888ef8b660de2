// The opening book's file format, described in data/book/README.md.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/request.hpp"

namespace warpmate {

/// What a book knows of a position.
struct BookEntry {
  std::uint32_t frequency = 0;  // of ten million games, how many reach it
  std::uint32_t nodes = 0;      // 0 until it is searched
  int depth = 0;
  Score searched_score = 0;
  Line line{};
  /// These two allow for the entries of the positions that follow.
  Score score = 0;
  Move best{};
  bool is_stale = false;  // searched by an earlier search or network than the book names

  bool operator==(const BookEntry&) const = default;
};

/// Why a move is in the book. A move without any of these only leads to an entry.
struct BookMove {
  Move move{};
  bool is_theory = false;
  bool is_established = false;  // by masters' games or as a gambit, so theory whatever its eval
  bool is_named = false;        // on the way to a named opening
  bool is_popular = false;      // masters often choose it
  bool offers_gambit = false;   // it gives up the material of a named gambit

  bool operator==(const BookMove&) const = default;
};

/// The file is a tree of moves, depth first. It holds no hash keys, so those are free to change.
struct BookRecord {
  static constexpr int kMaxPly = 60;

  int ply = 0;  // of the position after the move; 0 for the start position, which has no move
  BookMove move{};
  std::optional<BookEntry> entry{};  // in only one of the records that reach a position
};

/// What made the evals.
struct BookOrigin {
  std::uint32_t search_version = 0;
  std::string network_id;

  bool operator==(const BookOrigin&) const = default;
};

class EvalBookFile {
 public:
  /// `bytes` must outlive it. Throws std::runtime_error for a foreign, newer or damaged file.
  explicit EvalBookFile(std::string_view bytes);

  [[nodiscard]] std::uint32_t checksum() const { return checksum_; }
  [[nodiscard]] const BookOrigin& origin() const { return origin_; }
  [[nodiscard]] std::size_t record_count() const { return record_count_; }

  /// Calls `visit(record, before, after, offset)` with the positions on either side of each move.
  template <typename Visit>
  void for_each_record(Visit visit) const {
    Array<Position, BookRecord::kMaxPly + 1> path{{Position::start()}};
    for (std::size_t next = 0; next < records_.size();) {
      const std::size_t offset = next;
      const BookRecord record = read_record(next);
      const Position& before = path[greater(record.ply - 1, 0)];
      if (record.ply > 0) path[record.ply] = before.after(record.move.move);
      visit(record, before, path[record.ply], offset);
    }
  }
  /// Moves `offset` past the record.
  BookRecord read_record(std::size_t& offset) const;

 private:
  std::string_view records_;
  std::uint32_t checksum_;
  BookOrigin origin_;
  std::size_t record_count_;
};

std::string write_book(const BookOrigin& origin, std::span<const BookRecord> records);

}  // namespace warpmate
