#pragma once

#include <functional>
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

// Appends `object`, which must not be empty, with one more key: a list whose items append_item(index)
// appends. A tree of JSON values takes ten times the memory of its text, so long lists are never built as
// one.
void append_with_list(std::string& text, const Json& object, std::string_view key, std::size_t count,
                      const std::function<void(std::size_t)>& append_item);

// The same for the object that `text` ends with.
void add_list(std::string& text, std::string_view key, std::size_t count,
              const std::function<void(std::size_t)>& append_item);

// The `Problem` of schemas.json.
[[nodiscard]] Json problem_json(const Error& error);

// The text of schemas.json, which describes documents and events.
[[nodiscard]] std::string_view schemas_json();

}  // namespace otherwords
