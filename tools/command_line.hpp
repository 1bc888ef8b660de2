// What the tools' command lines share.
#pragma once

#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>

namespace warpmate {

/// Calls `declare` with the options, parses the words, and then calls `run` for the exit code. A
/// failure is printed, and exits 2.
template <typename Options, typename Run>
int run_tool(const char* name, const char* purpose, int count, char** words,
             void (*declare)(CLI::App&, Options&), Run run) try {
  Options options;
  CLI::App app(purpose, name);
  declare(app, options);
  try {
    app.parse(count, words);
  } catch (const CLI::Success& wish) {
    return app.exit(wish);
  }
  return run(options);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s: %s\n", name, error.what());
  return 2;
}

}  // namespace warpmate
