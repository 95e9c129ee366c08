#pragma once

#include <string>
#include <string_view>

#include "request/document.h"
#include "record/json.h"

namespace otherwords {

[[nodiscard]] std::string_view program_version();

// On one line.
[[nodiscard]] std::string document_json(const Document& document);

}  // namespace otherwords
