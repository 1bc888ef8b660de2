#include "cli/command_line.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <charconv>
#include <deque>
#include <stdexcept>

#include "cli/terminal/log.hpp"

namespace warpmate::cli {
namespace {

/// Decimal only: CLI11 itself would read 010 as eight.
std::int64_t read_number(const std::string& name, const std::string& text, Range range) {
  std::int64_t value = 0;
  const char* const end = text.data() + text.size();
  const auto [last, failure] = std::from_chars(text.data(), end, value);
  if (failure == std::errc{} && last == end && value >= range.least && value <= range.most) {
    return value;
  }
  throw CLI::ValidationError(name, text + " is not a whole number from " +
                                       std::to_string(range.least) + " to " +
                                       std::to_string(range.most));
}

class Subcommand final : public Arguments {
 public:
  Subcommand(CLI::App& parent, const Description& description)
      : app_(*parent.add_subcommand(description.name, description.summary)) {
    std::string footer = "Examples:";
    for (const std::string& example : description.examples) footer += "\n  " + example;
    app_.footer(footer);
  }

  void inputs(const std::string& name, const std::string& help,
              std::vector<std::string>& values) override {
    app_.add_option(name, values, help)->required()->option_text("...");
  }

  void flag(const std::string& names, const std::string& help, bool& value) override {
    app_.add_flag(names, value, help);
  }

  void text(const Option& option, std::string& value) override {
    add(option, [&value](const std::string& given) { value = given; });
  }

  void texts(const Option& option, std::vector<std::string>& values) override {
    app_.add_option(option.names, values, option.help)
        ->option_text(option.value_name)
        ->allow_extra_args(option.value_name.ends_with("..."));
  }

  void choice(const Option& option, const std::vector<std::string>& choices,
              std::string& value) override {
    add(option, [&value](const std::string& given) {
      value = given;
    })->check(CLI::IsMember(choices));
  }

  void number(const Option& option, Range range, std::int64_t& value) override {
    add(option, [&value, range, name = option.names](const std::string& given) {
      value = read_number(name, given, range);
    });
  }

  void begin_group(const std::string& heading) override { app_.option_defaults()->group(heading); }

  void exclude(const std::string& name, const std::string& other) override {
    app_.get_option(name)->excludes(other);
  }

  void need(const std::string& name, const std::vector<std::string>& others) override {
    needs_.emplace_back(name, others);
  }

  /// After parsing.
  void check_needs() const {
    const auto is_given = [this](const std::string& name) { return app_.count(name) > 0; };
    for (const auto& [name, others] : needs_) {
      if (is_given(name) && std::ranges::none_of(others, is_given))
        throw std::invalid_argument(fmt::format("{} needs {}", name, fmt::join(others, " or ")));
    }
  }

 private:
  CLI::Option* add(const Option& option, const std::function<void(const std::string&)>& store) {
    // An empty value is most often a variable that a script has not set.
    const auto checked = [store, name = option.names](const std::string& given) {
      if (given.empty()) throw CLI::ValidationError(name, "its value is empty");
      store(given);
    };
    return app_.add_option_function<std::string>(option.names, checked, option.help)
        ->option_text(option.value_name);
  }

  CLI::App& app_;
  std::vector<std::pair<std::string, std::vector<std::string>>> needs_;
};

}  // namespace

Command* parse_command_line(std::span<char*> words, const Commands& commands) {
  CLI::App app(
      "Warpmate annotates, checks and converts chess databases, on GPUs or on all CPU cores.",
      "warpmate");
  app.set_version_flag("--version", "warpmate " WARPMATE_VERSION);
  app.require_subcommand(0, 1);
  app.footer("Run `warpmate COMMAND --help` for a command's options and examples.");
  Verbosity verbosity;
  std::deque<Subcommand> subcommands;
  for (const auto& command : commands) {
    Subcommand& subcommand = subcommands.emplace_back(app, command->describe());
    command->declare(subcommand);
    declare_verbosity(subcommand, verbosity);
  }
  try {
    app.parse(static_cast<int>(words.size()), words.data());
  } catch (const CLI::Success& request) {
    app.exit(request);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(std::string(error.what()) + " (see --help)");
  }
  for (const Subcommand& subcommand : subcommands) subcommand.check_needs();
  if (verbosity.is_quiet) set_log_level(LogLevel::Error);
  if (verbosity.is_verbose) set_log_level(LogLevel::Detail);
  for (const auto& command : commands) {
    if (app.got_subcommand(command->describe().name)) return command.get();
  }
  throw std::invalid_argument("a command is needed (see --help)");
}

}  // namespace warpmate::cli
