// The arguments of a command, for the manual page, for completion and for the Python module.
#pragma once

#include <utility>

#include "cli/command.hpp"

namespace warpmate::cli {

/// A command as it declares itself.
class Outline final : public Arguments {
 public:
  enum class Kind : std::uint8_t { Inputs, Flag, Text, Texts, Number };
  struct Item {
    Option option;
    std::vector<std::string> choices;
    Kind kind;
  };

  explicit Outline(Command& command) : description(command.describe()) {
    command.declare(*this);
    declare_verbosity(*this, verbosity_);
  }

  void inputs(const std::string& name, const std::string& help,
              std::vector<std::string>& /*values*/) override {
    positional = name + "...";
    add({{"", positional, help}, {}, Kind::Inputs});
  }
  void flag(const std::string& names, const std::string& help, bool& /*value*/) override {
    add({{names, "", help}, {}, Kind::Flag});
  }
  void text(const Option& option, std::string& /*value*/) override {
    add({option, {}, Kind::Text});
  }
  void texts(const Option& option, std::vector<std::string>& /*values*/) override {
    add({option, {}, Kind::Texts});
  }
  void choice(const Option& option, const std::vector<std::string>& choices,
              std::string& /*value*/) override {
    add({option, choices, Kind::Text});
  }
  void number(const Option& option, Range /*range*/, std::int64_t& /*value*/) override {
    add({option, {}, Kind::Number});
  }
  void begin_group(const std::string& heading) override { is_hidden_ = heading.empty(); }
  void exclude(const std::string& /*name*/, const std::string& /*other*/) override {}
  void need(const std::string& /*name*/, const std::vector<std::string>& /*others*/) override {}

  Description description;
  std::string positional;
  std::vector<Item> items;

 private:
  void add(Item item) {
    if (!is_hidden_) items.push_back(std::move(item));
  }

  Verbosity verbosity_;
  bool is_hidden_ = false;
};

}  // namespace warpmate::cli
