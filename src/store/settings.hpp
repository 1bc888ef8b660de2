// All that decides a job's output apart from its input, as checkpoints and parts hold it.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace warpmate {

/// Messages name it as the option that its key spells, unless settings.cpp has other words.
struct Setting {
  std::string_view key;  // as it is stored, so it never changes
};

namespace setting {
inline constexpr Setting kSearch{"search"};
inline constexpr Setting kNodes{"nodes"};
inline constexpr Setting kNetwork{"network"};
inline constexpr Setting kBook{"book"};
inline constexpr Setting kSyzygy{"syzygy"};
inline constexpr Setting kEngine{"engine"};
inline constexpr Setting kEngineOptions{"engine_options_digest"};
inline constexpr Setting kEngineArguments{"engine_arg_digest"};
inline constexpr Setting kEngineLimit{"engine_limit"};
inline constexpr Setting kEngineScale{"engine_scale"};
inline constexpr Setting kVerifyNodes{"verify_nodes"};
inline constexpr Setting kKeepEvals{"keep_evals"};
inline constexpr Setting kFindPuzzles{"find_puzzles"};
inline constexpr Setting kLines{"lines"};
inline constexpr Setting kOpenings{"openings"};
inline constexpr Setting kColumns{"column"};
inline constexpr Setting kStudent{"student"};
inline constexpr Setting kEncoding{"encoding"};
inline constexpr Setting kDescriptive{"descriptive"};
inline constexpr Setting kPieceLetters{"piece_letters"};
inline constexpr Setting kStrip{"strip"};
inline constexpr Setting kDedupe{"dedupe"};
inline constexpr Setting kFirst{"first"};
inline constexpr Setting kSelection{"selection"};
inline constexpr Setting kAliases{"aliases"};
inline constexpr Setting kShard{"shard"};
inline constexpr Setting kJsonLines{"jsonl"};
inline constexpr Setting kTest{"test"};
// The names of the outputs, whose keys also say which file is which in a checkpoint.
inline constexpr Setting kOutput{"output"};
inline constexpr Setting kRejects{"rejects"};
inline constexpr Setting kDuplicates{"duplicates"};
inline constexpr Setting kMoves{"moves"};
inline constexpr Setting kCandidates{"candidates"};
inline constexpr Setting kGames{"games"};
inline constexpr Setting kPuzzles{"puzzles"};
inline constexpr Setting kPlayers{"players"};
inline constexpr Setting kPage{"html"};
}  // namespace setting

/// The preset of what a release brings with it and gives no other name.
inline constexpr std::string_view kBuiltIn = "built-in";

struct Settings {
  using ByKey = std::map<std::string, std::string, std::less<>>;

  /// An empty value is left out, so that an option that a later release adds changes nothing. A
  /// `preset`, such as "standard", says that the release chose the value under that name.
  void set(const Setting& setting, std::string value, std::string_view preset = "");
  [[nodiscard]] bool has(const Setting& setting) const { return values.contains(setting.key); }
  /// Whether this is a job at `standard` that began when that had the quality of today's `bulk`.
  [[nodiscard]] bool may_go_on_as_bulk() const;
  /// Keeps in mind what a resumed job still needs to know of its beginning.
  void go_on_from(const Settings& earlier);

  ByKey values;
  ByKey presets;
};

/// For words that may hold a secret, such as an engine's arguments. Empty for none.
std::string digest_of(std::span<const std::string> words);

/// From the two maps of a checkpoint or a part, of any release.
Settings stored_settings(Settings::ByKey values, Settings::ByKey presets);

/// The labels of the settings in which two jobs differ.
struct Differences {
  std::vector<std::string> by_user;
  std::vector<std::string> by_release;  // another value under the same preset
};

Differences compare(const Settings& one, const Settings& other);

}  // namespace warpmate
