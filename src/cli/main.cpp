#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <nlohmann/json.hpp>
#include <vector>

#include "cli/arguments.h"
#include "cli/completion_command.h"
#include "cli/document_commands.h"
#include "cli/history_command.h"
#include "cli/lists_command.h"
#include "cli/models_command.h"
#include "cli/operation_command.h"
#include "cli/reference_page.h"
#include "cli/serve_command.h"
#include "cli/servers_command.h"
#include "cli/user_files.h"
#include "server/openapi.h"
#include "ops/operations.h"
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
    case ErrorCode::conflict:
    case ErrorCode::cancelled:
    case ErrorCode::failed:
      break;
  }
  return 1;
}

// The commands that are not operations, and so have only settings.
struct PlainCommand {
  Command (*describe)();
  void (*run)(const Request& settings);
};

constexpr std::array<PlainCommand, 8> plain_commands{{{serve_command, run_serve_command},
                                                      {show_command, run_show_command},
                                                      {continue_command, run_continue_command},
                                                      {replay_command, run_replay_command},
                                                      {history_command, run_history_command},
                                                      {models_command, run_models_command},
                                                      {servers_command, run_servers_command},
                                                      {lists_command, run_lists_command}}};

std::vector<Command> all_commands() {
  std::vector<Command> commands(plain_commands.size());
  std::ranges::transform(plain_commands, commands.begin(),
                         [](const PlainCommand& each) { return each.describe(); });
  std::ranges::transform(operations(), std::inserter(commands, commands.begin() + 1), operation_command);
  commands.push_back(completion_command());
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
  if (command.name == "completion")
    return write_standard_output(
        completion_script(commands, Request(command.fields, settings).text("shell")));
  const auto name_of = [](const PlainCommand& each) { return each.describe().name; };
  std::ranges::find(plain_commands, command.name, name_of)->run(Request(command.fields, settings));
}

}  // namespace
}  // namespace otherwords

int main(int argc, char** argv) {
  // A quota on file size should fail a write, with a message, and not end the program.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    otherwords::run({argv, argv + argc});
    return 0;
  } catch (const std::exception& exception) {
    const otherwords::Error error = otherwords::as_error(exception);
    std::fputs(("otherwords: " + otherwords::make_visible(error.what()) + "\n").c_str(), stderr);
    return otherwords::exit_status(error.code());
  }
}
