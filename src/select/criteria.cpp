#include "select/criteria.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "select/sample.hpp"
#include "select/tag_list.hpp"

namespace warpmate {

std::string describe(const Criteria& criteria) {
  std::string text;
  const auto add = [&](std::string_view name, const std::vector<std::string>& values,
                       const std::string& unset = "") {
    for (const std::string& value : values) {
      if (value != unset) text += fmt::format("{}={}\n", name, value);
    }
  };
  const std::string any = std::to_string(Criteria::kAny);
  add("player", criteria.players);
  add("white", criteria.whites);
  add("black", criteria.blacks);
  add("colour", {criteria.colour});
  add("min-rating", {std::to_string(criteria.min_rating)}, "0");
  add("max-rating", {std::to_string(criteria.max_rating)}, any);
  add("since", {criteria.since});
  add("until", {criteria.until});
  add("eco", criteria.ecos);
  add("result", criteria.results);
  add("time-control", criteria.time_controls);
  add("tag", criteria.tags);
  add("min-plies", {std::to_string(criteria.min_plies)}, "0");
  add("max-plies", {std::to_string(criteria.max_plies)}, any);
  add("position", criteria.positions);
  add("exact-player", criteria.exact_players);
  for (const auto& list : criteria.tag_lists)
    add("tag-list", {fmt::format("{}={:x}", list->name(), list->checksum())});
  add("material", criteria.materials);
  add("pattern", criteria.patterns);
  add("has-evals", {criteria.needs_evals ? "yes" : ""});
  add("only-valid", {criteria.leaves_out_unplayable() ? "yes" : ""});
  if (!criteria.sample.empty()) add("sample", {fmt::format("{}", read_fraction(criteria.sample))});
  add("seed", {std::to_string(criteria.seed)}, "0");
  add("outcome", criteria.outcomes);
  if (criteria.is_inverted) add("invert", {criteria.has_rejects ? "with rejects" : "yes"});
  return text;
}

void refuse_value(std::string_view option, std::string_view value, std::string_view expected) {
  throw std::invalid_argument(fmt::format("{} {}: expected {}", option, value, expected));
}

}  // namespace warpmate
