#include "cli/commands.h"

#include <fmt/format.h>

#include "cli/settings.h"
#include "cli/user_files.h"
#include "request/word_lists.h"

namespace otherwords {
namespace {

struct ListsSettings {
  std::vector<std::string> name;
  bool json = false;

  Fields fields() {
    return {option(&name, {.name = "name", .positional = true, .help = "A list to print."}),
            json_field(json, "Print all of them as JSON.")};
  }

  void run() const {
    if (json) return write_standard_output(record_json(BuiltInLists()) + "\n");
    std::string text;
    for (const std::string& each : name) {
      const WordList& list = built_in_list(each);
      text += fmt::format("# {}\n", list.source);
      for (const ListEntry& entry : list.entries) text += fmt::format("{}\n", fmt::join(entry.forms, "|"));
    }
    if (text.empty()) {
      for (const WordList& list : built_in_lists())
        text += fmt::format("{:<12}{:>4}  {}\n", list.name, list.entries.size(), list.source);
    }
    write_standard_output(text);
  }
};

}  // namespace

Command lists_command() {
  return command_of<ListsSettings>("lists",
                                   "Name the built-in word lists, or print some in the form of a list file.");
}

}  // namespace otherwords
