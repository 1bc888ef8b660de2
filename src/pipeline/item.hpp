// What the stages need to know of the things that pass through them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace warpmate {

/// A job derives its own from this.
struct Item {
  Item() = default;
  Item(const Item&) = delete;
  Item& operator=(const Item&) = delete;
  virtual ~Item() = default;

  /// About how much memory it holds when it has been read.
  [[nodiscard]] virtual std::size_t bytes() const = 0;

  /// How much it asks of a back end.
  std::size_t positions = 0;
  /// The share of all input that ends with it, where the size of the input is known.
  std::optional<double> share_read;

  /// These are the runner's, and read only under its lock.
  enum class Stage : std::uint8_t { Read, Prepared, Finished };
  Stage stage = Stage::Read;
  std::size_t bytes_held = 0;
};

using Items = std::span<Item* const>;

}  // namespace warpmate
