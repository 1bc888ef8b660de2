#include <fmt/format.h>

#include <cstdio>

#include "cli/commands/commands.hpp"
#include "cli/outline.hpp"

namespace warpmate::cli {
namespace {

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
    page += fmt::format(".SS warpmate {} {}\n{}.\n", outline.description.name, outline.positional,
                        roff(outline.description.summary));
    for (const auto& [option, choices, kind] : outline.items) {
      page +=
          fmt::format(".TP\n\\fB{}{}\\fI{}\\fR\n\\&{}\n", roff(replaced(option.names, ',', ", ")),
                      option.names.empty() ? "" : " ", option.value_name, roff(option.help));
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
    names += name + ' ';
    std::string words = "--help";
    for (const auto& [option, choices, kind] : outline.items) {
      words += ' ' + replaced(option.names, ',', " ");
      if (choices.empty()) continue;
      values += fmt::format("    {}:{}:*) words='{}' ;;\n", name,
                            replaced(option.names, ',', fmt::format(":*|{}:", name)),
                            fmt::join(choices, " "));
    }
    options += fmt::format("    {}:*:-*) words='{}' ;;\n", name, words);
  }
  return fmt::format(
      "_warpmate() {{\n  local words=\n  case ${{COMP_WORDS[1]}}:$3:$2 in\n{}{}  esac\n"
      "  ((COMP_CWORD > 1)) || words='{}--help --version'\n"
      "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}}\n"
      "complete -o default -F _warpmate warpmate\n",
      values, options, names);
}

class Describe final : public Command {
 public:
  [[nodiscard]] Description describe() const override {
    return {"describe",
            "Print the man page, or a script for tab completion in Bash",
            {"warpmate describe | man -l -", "source <(warpmate describe --as bash)"}};
  }

  void declare(Arguments& arguments) override {
    arguments.choice({"--as", "FORM", "Choose what to print: man (default) or bash"},
                     {"man", "bash"}, form_);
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
