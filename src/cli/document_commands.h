#pragma once

#include "cli/arguments.h"
#include "request/request.h"

// The commands that take a saved document.
namespace otherwords {

[[nodiscard]] Command show_command();
void run_show_command(const Request& settings);

[[nodiscard]] Command continue_command();
void run_continue_command(const Request& settings);

[[nodiscard]] Command replay_command();
void run_replay_command(const Request& settings);

}  // namespace otherwords
