#include "store/settings.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace warpmate {
namespace {

std::string label_of(std::string_view key) {
  using namespace setting;
  constexpr auto kOtherWords = std::to_array<std::pair<Setting, std::string_view>>(
      {{kSearch, "the search"},
       {kNodes, "--effort or --nodes"},
       {kNetwork, "the network"},
       {kBook, "the opening book (or --no-book)"},
       {kEngine, "the engine"},
       {kEngineLimit, "--engine-depth or --engine-movetime"},
       {kEngineOptions, "--engine-option"},
       {kFindPuzzles, "the search for puzzles"},
       {kDescriptive, "--from-notation"},
       {kSelection, "the selection of games"}});
  for (const auto& [setting, words] : kOtherWords) {
    if (setting.key == key) return std::string(words);
  }
  std::string option = "--" + std::string(key);
  std::ranges::replace(option, '_', '-');
  return option;
}

std::string_view entry_of(const Settings::ByKey& entries, std::string_view key) {
  const auto found = entries.find(key);
  return found != entries.end() ? found->second : std::string_view();
}

}  // namespace

void Settings::set(const Setting& setting, std::string value, std::string_view preset) {
  const std::string key(setting.key);
  values.erase(key);
  presets.erase(key);
  if (value.empty()) return;
  values.emplace(key, std::move(value));
  if (!preset.empty()) presets.emplace(key, preset);
}

Differences compare(const Settings& one, const Settings& other) {
  std::set<std::string_view> keys;
  for (const Settings* const settings : {&one, &other}) {
    for (const auto& [key, value] : settings->values) keys.insert(key);
  }
  Differences differences;
  for (const std::string_view key : keys) {
    if (entry_of(one.values, key) == entry_of(other.values, key)) continue;
    const std::string_view preset = entry_of(one.presets, key);
    const std::string_view other_preset = entry_of(other.presets, key);
    // An earlier release had no book, say. To do without one is a setting of its own.
    const bool is_newly_built_in = (!one.values.contains(key) && other_preset == kBuiltIn) ||
                                   (!other.values.contains(key) && preset == kBuiltIn);
    const bool is_same_choice = (!preset.empty() && preset == other_preset) || is_newly_built_in;
    (is_same_choice ? differences.by_release : differences.by_user).emplace_back(label_of(key));
  }
  return differences;
}

}  // namespace warpmate
