#pragma once

#include <string_view>

#include "record/json.h"

namespace otherwords {

template <typename Record>
void visit_blank(FieldVisitor& visitor) {
  Record blank{};
  visitor.visit(blank);
}

// Adds the JSON Schema of each named record within the value to `schemas`, and returns the value's own, which
// for a named record is a reference. `visit` is usually `visit_blank<Record>`.
Json add_schemas(const Visit& visit, Json& schemas);

[[nodiscard]] Json schema_reference(std::string_view name);

}  // namespace otherwords
