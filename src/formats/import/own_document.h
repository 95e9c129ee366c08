#pragma once

#include <vector>

#include "core/document.h"
#include "formats/json.h"

namespace otherwords {

[[nodiscard]] bool is_own_document(const Json& object);

// A document's outputs with all that it knows of them. Those of a tree are its final beams.
[[nodiscard]] std::vector<SampleCondition> read_own_outputs(const Json& document);

}  // namespace otherwords
