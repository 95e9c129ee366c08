#pragma once

#include "cli/arguments.h"
#include "ops/request.h"

namespace otherwords {

[[nodiscard]] Command history_command();
void run_history_command(const Request& settings);

}  // namespace otherwords
