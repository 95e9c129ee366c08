#pragma once

#include "cli/arguments.h"
#include "request/request.h"

namespace otherwords {

[[nodiscard]] Command lists_command();

void run_lists_command(const Request& settings);

}  // namespace otherwords
