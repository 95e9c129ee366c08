#pragma once

#include <optional>
#include <string>

#include "record/json.h"

namespace otherwords {

struct RunName {
  std::string id;
  std::optional<int> version;
};

// From ID or ID@VERSION.
[[nodiscard]] RunName parse_run_name(const std::string& text);

// A file, standard input for "-", or a run in the history.
[[nodiscard]] Json open_document(const std::string& name);

}  // namespace otherwords
