#pragma once

#include "cli/arguments.h"
#include "request/request.h"

namespace otherwords {

[[nodiscard]] Command history_command();
void run_history_command(const Request& settings);

}  // namespace otherwords
