#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.h"

namespace otherwords {

struct OptionGroup {
  std::string_view heading;
  std::vector<const Field*> fields;
};

// Each of the command's fields once, with the common ones first.
[[nodiscard]] std::vector<OptionGroup> option_groups(const Command& command);

// Whole command lines, for a POSIX shell.
[[nodiscard]] std::vector<std::string> examples_of(const Command& command);

// What `otherwords COMMAND --help` prints.
[[nodiscard]] std::string command_help(const Command& command);

// Such as "-m, --model MODEL".
[[nodiscard]] std::string option_usage(const Field& field);

}  // namespace otherwords
