#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "cli/arguments.h"
#include "cli/lists_command.h"
#include "cli/models_command.h"
#include "cli/operation_command.h"
#include "cli/reference_page.h"
#include "cli/serve_command.h"
#include "cli/servers_command.h"
#include "cli/user_files.h"
#include "ops/openapi.h"
#include "ops/operation.h"
#include "text/visible.h"

namespace otherwords {
namespace {

int exit_status(ErrorCode code) {
  switch (code) {
    case ErrorCode::bad_request:
    case ErrorCode::too_large:
    case ErrorCode::not_found:
    case ErrorCode::unsupported:
      return 2;
    case ErrorCode::forbidden:
    case ErrorCode::damaged_file:
    case ErrorCode::network:
    case ErrorCode::busy:
    case ErrorCode::cancelled:
    case ErrorCode::failed:
      break;
  }
  return 1;
}

std::vector<Command> all_commands() {
  std::vector<Command> commands{serve_command()};
  std::ranges::transform(operations(), std::back_inserter(commands), operation_command);
  commands.push_back(models_command());
  commands.push_back(servers_command());
  commands.push_back(lists_command());
  commands.push_back({.name = "openapi", .summary = "Print the description of the HTTP interface."});
  commands.push_back({.name = "reference", .summary = "Print every command and option as Markdown."});
  return commands;
}

void run(std::vector<const char*> arguments) {
  if (arguments.size() == 1) arguments.push_back("serve");
  const std::vector<Command> commands = all_commands();
  const auto invocation = parse_arguments(commands, static_cast<int>(arguments.size()), arguments.data());
  if (!invocation) return;

  const Command& command = *invocation->command;
  const auto operation = std::ranges::find(operations(), command.name, &Operation::name);
  if (operation != operations().end()) return run_operation_command(*operation, *invocation);
  if (command.name == "openapi") return write_standard_output(openapi_json());
  if (command.name == "reference") return write_standard_output(reference_page(commands));

  Json settings = Json::object();
  for (const auto& [field, value] : invocation->arguments) add_argument(*field, value, settings);
  if (command.name == "servers") return run_servers_command(Request(command.fields, settings));
  if (command.name == "lists") return run_lists_command(Request(command.fields, settings));
  (command.name == "models" ? run_models_command : run_serve_command)(Request(command.fields, settings));
}

}  // namespace
}  // namespace otherwords

int main(int argc, char** argv) {
  try {
    otherwords::run({argv, argv + argc});
    return 0;
  } catch (const std::exception& exception) {
    const otherwords::Error error = otherwords::as_error(exception);
    std::fputs(("otherwords: " + otherwords::make_visible(error.what()) + "\n").c_str(), stderr);
    return otherwords::exit_status(error.code());
  }
}
