// What the tools' command lines share.
#pragma once

#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>

namespace warpmate {

/// Parses the words, and then calls `run` for the exit code. A failure is printed, and exits 2.
template <typename Run>
int run_tool(CLI::App& app, int count, char** words, Run run) {
  try {
    app.parse(count, words);
    return run();
  } catch (const CLI::Success& wish) {
    return app.exit(wish);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", app.get_name().c_str(), error.what());
    return 2;
  }
}

}  // namespace warpmate
