#pragma once

#include "cli/arguments.h"
#include "request/request.h"

namespace otherwords {

[[nodiscard]] Command servers_command();
void run_servers_command(const Request& settings);

}  // namespace otherwords
