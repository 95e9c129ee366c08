#include "cli/commands.h"

#include <fmt/format.h>

#include "cli/user_files.h"
#include "text/word_list.h"

namespace otherwords {
namespace {

// The words that may be its value. Empty leaves it to the shell, which offers files.
std::string completions_of(const Field& field) {
  std::vector<std::string_view> words = field.choices;
  if (field.type == FieldType::word_list) {
    for (const WordList& list : built_in_lists()) words.emplace_back(list.name);
  }
  return fmt::to_string(fmt::join(words, " "));
}

std::string bash_script(std::span<const Command> commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += fmt::format(" {}", command.name);
    std::string flags = "--help";
    for (const Field& field : command.fields) {
      if (field.positional) continue;
      flags += " " + flag_name(field);
      if (const std::string words = completions_of(field); !words.empty())
        cases += fmt::format("    '{} {} '*) words='{}' ;;\n", command.name, flag_name(field), words);
    }
    cases += fmt::format("    '{} '*' -'*) words='{}' ;;\n", command.name, flags);
  }
  return fmt::format(R"(_otherwords() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} words=
  case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}} $typed" in
{}  esac
  ((COMP_CWORD > 1)) || words='--help --version{}'
  COMPREPLY=($(compgen -W "$words" -- "$typed"))
}}
complete -o default -F _otherwords otherwords
)",
                     cases, names);
}

std::string fish_script(std::span<const Command> commands) {
  std::string script;
  for (const Command& command : commands) {
    script += fmt::format("complete -c otherwords -f -n __fish_use_subcommand -a {}\n", command.name);
    for (const Field& field : command.fields) {
      if (field.positional) continue;
      const std::string words = completions_of(field);
      script += fmt::format(
          "complete -c otherwords -n '__fish_seen_subcommand_from {}' -l {}{}{}\n", command.name,
          flag_name(field).substr(2), field.type == FieldType::flag ? "" : " -r",
          words.empty() ? ""
                        : fmt::format("{} -a '{}'", field.type == FieldType::word_list ? "" : " -f", words));
    }
  }
  return script;
}

struct CompletionSettings {
  const std::vector<Command>* commands = nullptr;
  std::string shell = "bash";

  Fields fields() {
    return {option(
        &shell,
        {.name = "shell", .positional = true, .choices = {"bash", "zsh", "fish"}, .help = "The shell."})};
  }

  void run() const {
    write_standard_output(shell == "fish" ? fish_script(*commands)
                                          : "[ -z \"${ZSH_VERSION-}\" ] || { autoload -U +X compinit "
                                            "bashcompinit && compinit && bashcompinit; }\n" +
                                                bash_script(*commands));
  }
};

}  // namespace

Command completion_command(const std::vector<Command>& all) {
  return command_of(
      "completion",
      "Print a script that completes commands and options. In bash or zsh: source <(otherwords completion)",
      CompletionSettings{&all});
}

}  // namespace otherwords
