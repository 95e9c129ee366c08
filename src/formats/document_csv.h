#pragma once

#include <string>
#include <string_view>

#include "core/document.h"

namespace otherwords {

// With a row for each of `per`, such as "word". Empty is the usual choice for the kind of document.
[[nodiscard]] std::string document_csv(const Document& document, std::string_view per);

}  // namespace otherwords
