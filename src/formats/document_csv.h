#pragma once

#include <string_view>

#include "request/document.h"
#include "record/csv.h"

namespace otherwords {

// With a row for each of `per`, such as "word". Empty is the usual choice for the kind of document.
[[nodiscard]] CsvWriter document_csv(const Document& document, std::string_view per);

}  // namespace otherwords
