#include "cli/program.hpp"

int main(int argc, char** argv) {
  return static_cast<int>(warpmate::cli::run_program({argv, static_cast<std::size_t>(argc)}));
}
