#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <vector>

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/user_files.h"
#include "ops/operations.h"
#include "server/routes.h"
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

void run(std::vector<const char*> arguments) {
  if (arguments.size() == 1) arguments.push_back("serve");
  std::vector<Command> commands{serve_command()};
  std::ranges::transform(operations(), std::back_inserter(commands), operation_command);
  const Command openapi{.name = "openapi",
                        .summary = "Print the description of the HTTP interface.",
                        .run = [](std::span<const Argument>) { write_standard_output(openapi_json()); }};
  commands.insert(commands.end(), {show_command(), continue_command(), replay_command(), history_command(),
                                   models_command(), servers_command(), lists_command(),
                                   completion_command(commands), openapi, reference_command(commands)});
  if (const auto invocation = parse_arguments(commands, static_cast<int>(arguments.size()), arguments.data()))
    invocation->command->run(invocation->arguments);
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
