// Players' names, as filters, repeats, tables and --student compare them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace warpmate {

/// Case and accents never count, in any script. In a person's name, blanks and punctuation only
/// separate the words, so "White, A." is "White A". A name without a blank, a comma or an
/// apostrophe is a username, in which every sign counts: "a_b1" is not "ab1". In a name that is not
/// UTF-8, only the case of A to Z is ignored.
class PlayerName {
 public:
  explicit PlayerName(std::string_view written);

  /// Equal for all the spellings of one name. It is empty for "?", which stands for no name.
  [[nodiscard]] const std::string& key() const { return key_; }
  [[nodiscard]] bool is_username() const { return is_username_; }
  /// A username is one word.
  [[nodiscard]] std::vector<std::string_view> words() const;

  /// Whether the two may be one player, which only other evidence can settle. The words may stand
  /// in any order, an initial stands for a forename, and forenames after a comma may be missing.
  [[nodiscard]] bool may_be(const PlayerName& other) const;

 private:
  /// Whether that one of `words()` may be missing from another spelling.
  [[nodiscard]] bool is_optional(std::string_view word) const;

  std::string key_;                               // the words, with one blank between them
  std::size_t forenames_at_ = std::string::npos;  // in the key, where there was a comma
  bool is_username_ = false;
};

bool is_initial(std::string_view word);
std::string without_case_or_accents(std::string_view name);
/// With a space for each Unicode blank, and with no blank at either end.
std::string with_plain_blanks(std::string_view text);

/// What someone has typed to find a player: a whole name or a part of one.
class NameQuery {
 public:
  explicit NameQuery(std::string_view text);

  [[nodiscard]] bool is_empty() const { return whole_.key().empty(); }
  /// The same for any order of its words.
  [[nodiscard]] std::string key() const;

  /// Whether the name has just these words, in any order.
  [[nodiscard]] bool is_all_of(const PlayerName& name) const;
  /// Whether the name has each of these words, and perhaps others.
  [[nodiscard]] bool is_words_of(const PlayerName& name) const;
  /// That, or whether it stands anywhere in the name: "carlsen, m" in "Carlsen,Magnus".
  [[nodiscard]] bool is_part_of(const PlayerName& name) const;

 private:
  PlayerName whole_;
  /// Sorted, and as a person's name would have them: "Vachier-Lagrave" is two.
  std::vector<std::string> words_;
  std::string letters_;  // those words in their own order, without blanks
};

}  // namespace warpmate
