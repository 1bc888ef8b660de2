#include "jobs/curating/sorting.hpp"

#include <algorithm>
#include <utility>

#include "warpmate/base/cancelled.hpp"

namespace warpmate {

void Sorting::add(std::string rank, const GameText& game) {
  if (!game.is_first_part) rank = index_.back().rank;
  index_.push_back({std::move(rank), texts_.size(), static_cast<std::uint32_t>(game.group.size()),
                    static_cast<std::uint32_t>(game.text.size()), game.is_first_part});
  texts_.append(game.group);
  texts_.append(game.text);
}

void Sorting::write_all(const std::function<void(const GameText&)>& write,
                        const std::stop_token& stop) {
  std::ranges::sort(index_, [](const Waiting& one, const Waiting& other) {
    const int order = one.rank.compare(other.rank);
    return order != 0 ? order < 0 : one.offset < other.offset;
  });
  for (const Waiting& game : index_) {
    throw_if_stopped(stop);
    const std::string bytes = texts_.read(game.offset, game.group_bytes + game.text_bytes);
    const std::string_view both = bytes;
    write({both.substr(game.group_bytes), both.substr(0, game.group_bytes), game.is_first_part});
  }
}

}  // namespace warpmate
