#pragma once

#include "cli/arguments.h"
#include "request/request.h"

namespace otherwords {

[[nodiscard]] Command serve_command();

void run_serve_command(const Request& settings);

}  // namespace otherwords
