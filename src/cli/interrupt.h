#pragma once

#include <stop_token>

namespace otherwords {

// From now on, the first Ctrl+C or SIGTERM asks for a stop, and the second ends the program.
[[nodiscard]] std::stop_token stop_on_interrupt();

}  // namespace otherwords
