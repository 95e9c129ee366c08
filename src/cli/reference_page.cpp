#include "cli/commands.h"
#include "cli/help.h"
#include "cli/user_files.h"

#include <fmt/format.h>

namespace otherwords {
namespace {

std::string escaped(std::string_view text, std::string_view characters) {
  std::string result;
  for (const char c : text) result.append(characters.find(c) == std::string_view::npos ? "" : "\\") += c;
  return result;
}

std::string option_row(const Field& field) {
  const std::string fallback = default_text(field);
  const bool has_range = field.type == FieldType::integer || field.type == FieldType::number;
  return fmt::format("| `{}`{} | {} | {}{} |\n", escaped(option_usage(field), "|"),
                     field.repeated || field.type == FieldType::placeholders ? " …" : "",
                     fallback.empty() ? "" : "`" + fallback + "`", escaped(field.help, "|<"),
                     has_range ? fmt::format(" From {} to {}.", field.minimum, field.maximum) : "");
}

std::string reference_page(std::span<const Command> commands) {
  std::string page =
      "# Commands\n\n"
      "<!-- Written by `./run generate` from the program's own table of options. -->\n\n"
      "An option marked … can be repeated. Put `--` before a prompt that starts with a hyphen. Progress and\n"
      "warnings go to standard error. The exit status is 0 when done, 1 after a failure or Ctrl+C, and 2 for "
      "a bad\n"
      "request.\n";
  for (const Command& command : commands) {
    page += fmt::format("\n## otherwords {}\n\n{}\n", command.name, command.summary);
    page += fmt::format("\n```sh\n{}\n```\n", fmt::join(examples_of(command), "\n"));
    for (const auto& [heading, fields] : option_groups(command)) {
      page += fmt::format("\n| {} | default | meaning |\n| --- | --- | --- |\n", heading);
      for (const Field* field : fields) page += option_row(*field);
    }
  }
  return page;
}

}  // namespace

Command reference_command(const std::vector<Command>& all) {
  return {.name = "reference",
          .summary = "Print every command and option as Markdown.",
          .run = [&all](std::span<const Argument>) { write_standard_output(reference_page(all)); }};
}

}  // namespace otherwords
