// The parts of a GameRecord that take time to make, so that a table can ask for only some.
#pragma once

#include <cstdint>

namespace warpmate {

/// A set of these bits. A record always has its number, its result, and its moves with their
/// positions.
using RecordParts = std::uint8_t;

namespace part {
inline constexpr RecordParts kNone = 0;
inline constexpr RecordParts kTags = 1;  // with the outcome
inline constexpr RecordParts kOpening = 2;
inline constexpr RecordParts kTimes = 4;
inline constexpr RecordParts kEvals = 8;
inline constexpr RecordParts kCosts = 16 | kEvals;  // with the phases and the performances
inline constexpr RecordParts kMarks = 32 | kCosts;
inline constexpr RecordParts kAll = kTags | kOpening | kTimes | kMarks;
}  // namespace part

constexpr bool includes(RecordParts parts, RecordParts some) { return (parts & some) == some; }

}  // namespace warpmate
