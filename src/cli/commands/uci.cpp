#include <iostream>

#include "cli/commands/commands.hpp"
#include "cli/options/options.hpp"
#include "uci/server/server.hpp"

namespace warpmate::cli {
namespace {

class Uci final : public Command {
 public:
  [[nodiscard]] Description describe() const override {
    return {"uci",
            "Run as a UCI engine, for chess GUIs and python-chess",
            {"warpmate uci", "echo 'go depth 12' | warpmate uci"}};
  }

  void declare(Arguments& arguments) override {
    network_.declare(arguments);
    declare_syzygy(arguments, syzygy_);
  }

  ExitCode run(const std::stop_token& /*stop*/) override {
    const LoadedNetworks networks = network_.load(/*wants_large=*/true);
    // Reading must not flush the stream that the search is writing to.
    std::cin.tie(nullptr);
    uci::serve(std::cin, std::cout, networks.view(), "Warpmate (net " + networks.id + ')', syzygy_);
    return ExitCode::Done;
  }

 private:
  NetworkOption network_;
  std::string syzygy_;
};

}  // namespace

std::unique_ptr<Command> make_uci() { return std::make_unique<Uci>(); }

}  // namespace warpmate::cli
