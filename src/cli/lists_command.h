#pragma once

#include "cli/arguments.h"
#include "ops/request.h"

namespace otherwords {

[[nodiscard]] Command lists_command();

void run_lists_command(const Request& settings);

}  // namespace otherwords
