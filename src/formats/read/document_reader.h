#pragma once

#include <string_view>
#include <vector>

#include "request/document.h"
#include "record/json.h"

namespace otherwords {

[[nodiscard]] bool is_own_document(const Json& object);

// The document in a .json file, or in an exported .html file.
[[nodiscard]] Json parse_document(std::string_view file);

// Writing it gives the same JSON again. Refuses a document that is damaged, or of a later format.
[[nodiscard]] Document read_document(const Json& json);

// Only its outputs, with all that it knows of them. Those of a tree are its final beams.
[[nodiscard]] std::vector<SampleCondition> read_own_outputs(const Json& json);

}  // namespace otherwords
