#include <gtest/gtest.h>

#include <filesystem>

#include "io/input.hpp"
#include "parsers.hpp"

namespace warpmate::testing {
namespace {

TEST(Corpus, EachParserSurvivesItsFilesCutAnywhere) {
  for (const auto& [name, parse] : parsers()) {
    int accepted = 0;
    for (const auto& file :
         std::filesystem::directory_iterator(WARPMATE_SOURCE_DIR "/tests/fuzz/corpus/" + name)) {
      const std::string bytes = io::read_binary(file.path(), 1 << 20);
      for (std::size_t size = 0; size < bytes.size(); ++size) parse(bytes.substr(0, size));
      accepted += parse(bytes) ? 1 : 0;
    }
    EXPECT_GT(accepted, 0) << name;
  }
}

}  // namespace
}  // namespace warpmate::testing
