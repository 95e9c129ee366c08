#pragma once

#include <string>

namespace otherwords {

// The HTTP interface in OpenAPI 3.1, from the operation table and schemas.json.
[[nodiscard]] std::string openapi_json();

}  // namespace otherwords
