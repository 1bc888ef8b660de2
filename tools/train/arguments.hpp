// The command line of these tools: words in a fixed order, then lists that each start with a flag.
#pragma once

#include <algorithm>
#include <cstdio>
#include <exception>
#include <span>
#include <string>
#include <vector>

namespace warpmate::train {

using Words = std::span<const std::string>;

/// The words after `flag`, up to the next flag.
inline Words words_after(Words words, std::string_view flag) {
  auto first = std::ranges::find(words, flag);
  if (first != words.end()) ++first;
  return {first, std::find_if(first, words.end(),
                              [](const std::string& word) { return word.starts_with("--"); })};
}

inline int run_tool(int count, char** words, void (&run)(Words)) {
  try {
    run(std::vector<std::string>(words + 1, words + count));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}

}  // namespace warpmate::train
