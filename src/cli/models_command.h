#pragma once

#include "cli/arguments.h"
#include "request/request.h"

namespace otherwords {

[[nodiscard]] Command models_command();

void run_models_command(const Request& settings);

}  // namespace otherwords
