#include "store/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "game/facts/player_names.hpp"
#include "io/checksum.hpp"

namespace warpmate {
namespace {

/// A key of the presets that belongs to no setting.
constexpr std::string_view kEarlyStandard = "early_standard";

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
       {kEngineArguments, "--engine-arg"},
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

bool Settings::may_go_on_as_bulk() const {
  const std::string_view search = entry_of(values, setting::kSearch.key);
  return entry_of(presets, setting::kNodes.key) == "standard" &&
         (search.empty() || search == "1" || search == "2" || presets.contains(kEarlyStandard));
}

void Settings::go_on_from(const Settings& earlier) {
  if (earlier.may_go_on_as_bulk()) presets.emplace(kEarlyStandard, "yes");
}

std::string digest_of(std::span<const std::string> words) {
  std::string text = fmt::to_string(fmt::join(words, "\n"));
  while (text.ends_with('\n')) text.pop_back();
  return words.empty() ? "" : fmt::format("{:08x}", io::checksum(text));
}

Settings stored_settings(Settings::ByKey values, Settings::ByKey presets) {
  Settings settings{std::move(values), std::move(presets)};
  // Release 0.1 stored the words themselves, a line for each.
  for (const auto& [old_key, setting] : {std::pair("engine_options", setting::kEngineOptions),
                                         std::pair("engine_arg", setting::kEngineArguments)}) {
    if (const auto words = settings.values.extract(old_key))
      settings.set(setting, digest_of({&words.mapped(), 1}));
  }
  // It also took a hyphen for a part of a word.
  settings.set(setting::kStudent,
               NameQuery(entry_of(settings.values, setting::kStudent.key)).key());
  return settings;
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
    const bool becomes_bulk =
        (preset == "standard" && other_preset == "bulk" && one.may_go_on_as_bulk()) ||
        (other_preset == "standard" && preset == "bulk" && other.may_go_on_as_bulk());
    const bool is_same_choice =
        (!preset.empty() && preset == other_preset) || is_newly_built_in || becomes_bulk;
    (is_same_choice ? differences.by_release : differences.by_user).emplace_back(label_of(key));
  }
  return differences;
}

}  // namespace warpmate
