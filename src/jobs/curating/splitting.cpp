#include "jobs/curating/splitting.hpp"

#include <fmt/core.h>

#include <utility>

namespace warpmate {

Splitting::Splitting(SplitRule rule, const std::string& folder,
                     std::span<const std::string> other_outputs)
    : rule_(std::move(rule)), folder_(folder, rule_.suffix, other_outputs) {}

void Splitting::write(const Entry& entry) {
  if (entry.game.record.is_first_part) {
    std::string value(pgn::trim(entry.game.written.tag_value(rule_.tag).value_or("")));
    // A missing tag is written as question marks, and so goes with them.
    if (value.find('?') != std::string::npos && value.find_first_not_of("?.") == std::string::npos)
      value.clear();
    Group& group = groups_[value];
    if (group.games == 0 || (rule_.games > 0 && group.games % rule_.games == 0)) {
      group.file = folder_.new_name(value.empty() && !rule_.tag.empty() ? "unknown" : value,
                                    rule_.games > 0 ? group.games / rule_.games + 1 : 0);
    }
    ++group.games;
    current_ = &group;
  }
  folder_.write(current_->file, entry.output());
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
