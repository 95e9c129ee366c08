#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "core/error.h"

namespace otherwords {

// Keeps keys in the order written, which for placeholders is the order of the conditions.
using Json = nlohmann::ordered_json;

// Parses what a user sent, within limits. `subject` starts an error's sentence, as in "The request".
[[nodiscard]] Json parse_json(std::string_view text, std::string_view subject);

// One line. Bytes that are not UTF-8, as a path in a message may have, become U+FFFD.
[[nodiscard]] std::string write_json(const Json& value);

// The `Problem` of schemas.json.
[[nodiscard]] Json problem_json(const Error& error);

// The text of schemas.json, which describes documents and events.
[[nodiscard]] std::string_view schemas_json();

}  // namespace otherwords
