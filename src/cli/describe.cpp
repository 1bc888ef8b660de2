#include <cstdio>

#include "commands.hpp"

namespace warpmate::cli {
namespace {

/// A command as it declares itself.
class Outline final : public Arguments {
 public:
  struct Item {
    Option option;
    std::vector<std::string> choices;
  };

  explicit Outline(Command& command) : description(command.describe()) {
    command.declare(*this);
    declare_verbosity(*this, verbosity_);
  }

  void inputs(const std::string& name, const std::string& help,
              std::vector<std::string>& /*values*/) override {
    positional = name + "...";
    items.push_back({{"", positional, help}, {}});
  }
  void flag(const std::string& names, const std::string& help, bool& /*value*/) override {
    items.push_back({{names, "", help}, {}});
  }
  void text(const Option& option, std::string& /*value*/) override {
    items.push_back({option, {}});
  }
  void texts(const Option& option, std::vector<std::string>& /*values*/) override {
    items.push_back({option, {}});
  }
  void choice(const Option& option, const std::vector<std::string>& choices,
              std::string& /*value*/) override {
    items.push_back({option, choices});
  }
  void number(const Option& option, Range /*range*/, std::int64_t& /*value*/) override {
    items.push_back({option, {}});
  }
  void begin_group(const std::string& /*heading*/) override {}
  void exclude(const std::string& /*name*/, const std::string& /*other*/) override {}

  Description description;
  std::string positional;
  std::vector<Item> items;

 private:
  Verbosity verbosity_;
};

std::string replaced(std::string_view text, char old, std::string_view with) {
  std::string result;
  for (const char c : text) c == old ? result += with : result += c;
  return result;
}

std::string roff(std::string_view text) { return replaced(text, '-', "\\-"); }

std::string man_page(const Commands& commands) {
  std::string page =
      ".TH WARPMATE 1\n.SH NAME\nwarpmate \\- annotate, check and convert chess databases\n"
      ".SH SYNOPSIS\n.B warpmate\n.I COMMAND\n[\\fIOPTION\\fR]...\n.SH COMMANDS\n";
  for (const auto& command : commands) {
    const Outline outline(*command);
    page += ".SS warpmate " + outline.description.name + ' ' + outline.positional + '\n';
    page += roff(outline.description.summary) + ".\n";
    for (const auto& [option, choices] : outline.items) {
      page += ".TP\n\\fB" + roff(replaced(option.names, ',', ", ")) +
              (option.names.empty() ? "\\fI" : " \\fI") + option.value_name + "\\fR\n\\&" +
              roff(option.help) + '\n';
    }
    page += ".PP\n.EX\n";
    for (const std::string& example : outline.description.examples) page += roff(example) + '\n';
    page += ".EE\n";
  }
  return page +
         ".SH EXIT STATUS\n0 when done, 1 for findings such as an invalid game or a wrong count,\n"
         "and 2 when the job could not be done.\n"
         ".SH SEE ALSO\nThe manual, in share/doc/warpmate.\n";
}

/// Where it offers no word, the shell completes the names of files.
std::string bash_completion(const Commands& commands) {
  std::string names;
  std::string values;
  std::string options;
  for (const auto& command : commands) {
    const Outline outline(*command);
    const std::string& name = outline.description.name;
    names.append(name) += ' ';
    options.append("    ").append(name).append(":*:-*) words='--help");
    for (const auto& [option, choices] : outline.items) {
      options.append(" ").append(replaced(option.names, ',', " "));
      if (choices.empty()) continue;
      values.append("    ").append(name).append(":");
      values.append(replaced(option.names, ',', ":*|" + name + ':')).append(":*) words='");
      for (const std::string& choice : choices) values.append(choice) += ' ';
      values += "' ;;\n";
    }
    options += "' ;;\n";
  }
  return "_warpmate() {\n  local words=\n  case ${COMP_WORDS[1]}:$3:$2 in\n" + values + options +
         "  esac\n  ((COMP_CWORD > 1)) || words='" + names +
         "--help --version'\n  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
         "complete -o default -F _warpmate warpmate\n";
}

class Describe final : public Command {
 public:
  [[nodiscard]] Description describe() const override {
    return {"describe",
            "Print the man page, or completion for bash",
            {"warpmate describe | man -l -", "source <(warpmate describe --as bash)"}};
  }

  void declare(Arguments& arguments) override {
    arguments.choice({"--as", "FORM", "man (default) or bash"}, {"man", "bash"}, form_);
  }

  ExitCode run(const std::stop_token& /*stop*/) override {
    std::fputs((form_ == "bash" ? bash_completion : man_page)(all_commands()).c_str(), stdout);
    return ExitCode::Done;
  }

 private:
  std::string form_;
};

}  // namespace

std::unique_ptr<Command> make_describe() { return std::make_unique<Describe>(); }

}  // namespace warpmate::cli
