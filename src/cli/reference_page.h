#pragma once

#include <span>
#include <string>

#include "cli/arguments.h"

namespace otherwords {

// Every command and option, as Markdown.
[[nodiscard]] std::string reference_page(std::span<const Command> commands);

}  // namespace otherwords
