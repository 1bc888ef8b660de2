#include "analysis/eval_book/file.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <bit>
#include <cstring>
#include <stdexcept>

namespace warpmate {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they stand");

constexpr std::string_view kMagic = "WARPMBOK";
constexpr std::uint32_t kVersion = 1;
constexpr std::size_t kNetworkIdBytes = 6;

constexpr unsigned kTheory = 1;
constexpr unsigned kEstablished = 2;
constexpr unsigned kNamed = 4;
constexpr unsigned kHasEntry = 8;
constexpr unsigned kStale = 16;
constexpr unsigned kPopular = 32;
constexpr unsigned kGambitOffer = 64;

/// A move's kind is its place here: plain, en passant, castling, and the promotions.
Move move_of_kind(Square from, Square to, unsigned kind) {
  switch (kind) {
    case 0:
      return {from, to};
    case 1:
      return Move::en_passant(from, to);
    case 2:
      return Move::castling(from, to);
    case 3:
      return Move::promotion(from, to, PieceType::Knight);
    case 4:
      return Move::promotion(from, to, PieceType::Bishop);
    case 5:
      return Move::promotion(from, to, PieceType::Rook);
    default:
      return Move::promotion(from, to, PieceType::Queen);
  }
}

std::uint32_t checksum_of(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

void require(bool condition, std::string_view otherwise) {
  if (!condition) throw std::runtime_error(fmt::format("the book {}", otherwise));
}

template <typename Number>
Number take(std::string_view& bytes) {
  require(bytes.size() >= sizeof(Number), "is cut short");
  Number number{};
  bytes.copy(reinterpret_cast<char*>(&number), sizeof number);
  bytes.remove_prefix(sizeof number);
  return number;
}

Move take_move(std::string_view& bytes) {
  const int code = take<std::uint16_t>(bytes);
  return move_of_kind(Square(code & 63), Square(code >> 6 & 63), code >> 12);
}

BookEntry take_entry(std::string_view& bytes) {
  BookEntry entry;
  entry.frequency = take<std::uint32_t>(bytes);
  entry.nodes = take<std::uint32_t>(bytes);
  entry.depth = take<std::uint8_t>(bytes);
  entry.searched_score = take<std::int16_t>(bytes);
  entry.score = take<std::int16_t>(bytes);
  entry.best = take_move(bytes);
  entry.line.length = take<std::uint8_t>(bytes);
  require(entry.line.length <= Line::kMaxPlies, "has too long a line");
  for (int i = 0; i < entry.line.length; ++i) entry.line.moves[i] = take_move(bytes);
  return entry;
}

template <typename Number>
void put(std::string& bytes, std::int64_t value) {
  const auto number = static_cast<Number>(value);
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

void put_move(std::string& bytes, Move move) {
  int kind = 0;
  while (move_of_kind(move.from(), move.to(), kind) != move) ++kind;
  put<std::uint16_t>(bytes, move.from().index() | move.to().index() << 6 | kind << 12);
}

void put_entry(std::string& bytes, const BookEntry& entry) {
  put<std::uint32_t>(bytes, entry.frequency);
  put<std::uint32_t>(bytes, entry.nodes);
  put<std::uint8_t>(bytes, entry.depth);
  put<std::int16_t>(bytes, entry.searched_score);
  put<std::int16_t>(bytes, entry.score);
  put_move(bytes, entry.best);
  put<std::uint8_t>(bytes, entry.line.length);
  for (int i = 0; i < entry.line.length; ++i) put_move(bytes, entry.line.moves[i]);
}

unsigned flags_of(const BookRecord& record) {
  const BookMove& move = record.move;
  return (move.is_theory ? kTheory : 0) | (move.is_established ? kEstablished : 0) |
         (move.is_named ? kNamed : 0) | (move.is_popular ? kPopular : 0) |
         (move.offers_gambit ? kGambitOffer : 0) | (record.entry ? kHasEntry : 0) |
         (record.entry && record.entry->is_stale ? kStale : 0);
}

}  // namespace

EvalBookFile::EvalBookFile(std::string_view bytes) {
  require(bytes.starts_with(kMagic), "is not one of warpmate's");
  bytes.remove_prefix(kMagic.size());
  const auto version = take<std::uint32_t>(bytes);
  require(version == kVersion,
          fmt::format("has format {}, which this release cannot read", version));
  checksum_ = take<std::uint32_t>(bytes);
  require(checksum_of(bytes) == checksum_, "is damaged: its checksum differs");
  record_count_ = take<std::uint32_t>(bytes);
  origin_.search_version = take<std::uint32_t>(bytes);
  origin_.network_id = bytes.substr(0, kNetworkIdBytes);
  records_ = bytes.substr(origin_.network_id.size());
}

BookRecord EvalBookFile::read_record(std::size_t& offset) const {
  std::string_view bytes = records_.substr(offset);
  BookRecord record{.ply = take<std::uint8_t>(bytes)};
  require(record.ply <= BookRecord::kMaxPly, "goes too deep");
  const unsigned flags = take<std::uint8_t>(bytes);
  record.move = {take_move(bytes),      (flags & kTheory) != 0,  (flags & kEstablished) != 0,
                 (flags & kNamed) != 0, (flags & kPopular) != 0, (flags & kGambitOffer) != 0};
  if ((flags & kHasEntry) != 0) {
    record.entry = take_entry(bytes);
    record.entry->is_stale = (flags & kStale) != 0;
  }
  offset = records_.size() - bytes.size();
  return record;
}

std::string write_book(const BookOrigin& origin, std::span<const BookRecord> records) {
  std::string body;
  put<std::uint32_t>(body, std::ssize(records));
  put<std::uint32_t>(body, origin.search_version);
  body += fmt::format("{:{}.{}}", origin.network_id, kNetworkIdBytes, kNetworkIdBytes);
  for (const BookRecord& record : records) {
    put<std::uint8_t>(body, record.ply);
    put<std::uint8_t>(body, flags_of(record));
    put_move(body, record.move.move);
    if (record.entry) put_entry(body, *record.entry);
  }
  std::string bytes(kMagic);
  put<std::uint32_t>(bytes, kVersion);
  put<std::uint32_t>(bytes, checksum_of(body));
  return bytes + body;
}

}  // namespace warpmate
