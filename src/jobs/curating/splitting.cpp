#include "jobs/curating/splitting.hpp"

#include <fmt/core.h>

#include <utility>

namespace warpmate {

Splitting::Splitting(SplitRule rule, const std::string& folder,
                     std::span<const std::string> other_outputs)
    : rule_(std::move(rule)), folder_(folder, rule_.suffix, other_outputs) {}

void Splitting::write(const GameText& game) {
  if (game.is_first_part) {
    const std::string value(game.group);
    Group& group = groups_[value];
    if (group.games == 0 || (rule_.games > 0 && group.games % rule_.games == 0)) {
      group.file = folder_.new_name(value.empty() && !rule_.tag.empty() ? "unknown" : value,
                                    rule_.games > 0 ? group.games / rule_.games + 1 : 0);
    }
    ++group.games;
    current_ = &group;
  }
  folder_.write(current_->file, game.text);
}

std::uint64_t Splitting::commit(Observer& observer) {
  if (!rule_.tag.empty() && groups_.size() == 1 && groups_.contains("")) {
    observer.on_notice(fmt::format(
        "--split-by {}: no game has a value for that tag, so all count as unknown", rule_.tag));
  }
  folder_.commit();
  return folder_.size();
}

}  // namespace warpmate
