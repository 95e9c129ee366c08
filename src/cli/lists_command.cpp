#include "cli/lists_command.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/user_files.h"
#include "request/word_lists.h"
#include "text/built_in_lists.h"

namespace otherwords {

Command lists_command() {
  return {.name = "lists",
          .summary = "Name the built-in word lists, or print some in the form of a list file.",
          .fields = {{.name = "name",
                      .repeated = true,
                      .positional = true,
                      .default_json = "[]",
                      .help = "A list to print."},
                     {.name = "json",
                      .type = FieldType::flag,
                      .default_json = "false",
                      .help = "Print all of them as JSON."}}};
}

void run_lists_command(const Request& settings) {
  if (settings.flag("json")) return write_standard_output(write_json(built_in_lists_json()) + "\n");
  std::string text;
  for (const std::string& name : settings.texts("name")) {
    const WordList& list = built_in_list(name);
    text += fmt::format("# {}\n", list.source);
    for (const ListEntry& entry : list.entries) text += fmt::format("{}\n", fmt::join(entry.forms, "|"));
  }
  if (text.empty()) {
    for (const WordList& list : built_in_lists())
      text += fmt::format("{:<12}{:>4}  {}\n", list.name, list.entries.size(), list.source);
  }
  write_standard_output(text);
}

}  // namespace otherwords
