#pragma once

#include "request/document.h"
#include "record/json.h"

// What lists, embeddings and a classifier found in trees. Whatever was not asked for is null.
namespace otherwords {

[[nodiscard]] Json findings_json(const TreeCondition& condition);
[[nodiscard]] Json findings_json(const Document& document);

}  // namespace otherwords
