#pragma once

#include <string_view>

#include "core/document.h"
#include "formats/json.h"

namespace otherwords {

[[nodiscard]] std::string_view program_version();

[[nodiscard]] Json document_json(const Document& document);

}  // namespace otherwords
