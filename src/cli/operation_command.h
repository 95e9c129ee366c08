#pragma once

#include "cli/arguments.h"
#include "ops/operations.h"

namespace otherwords {

// The operation's own fields, and those that only a command line has.
[[nodiscard]] Command operation_command(const Operation& operation);

void run_operation_command(const Operation& operation, const Invocation& invocation);

}  // namespace otherwords
