// Players' names, as they are compared.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace warpmate {

/// Without case or accents, in any script, and parted by blanks, commas and full stops. In a name
/// that is not UTF-8, only the case of A to Z is dropped.
std::vector<std::string> words_of_name(std::string_view name);

/// Those words, with nothing between them.
std::string joined_name(std::string_view name);
/// Also without any other punctuation.
std::string letters_of_name(std::string_view name);

/// The same for "van Wely, Loek", "Loek van Wely" and "Van Wely L."
std::string surname_of(std::string_view name);

}  // namespace warpmate
