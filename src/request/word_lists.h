#pragma once

#include <string_view>
#include <vector>

#include "record/json.h"
#include "request/field.h"
#include "request/request.h"
#include "text/word_list.h"

namespace otherwords {

[[nodiscard]] Field list_field(std::string_view help);

// Those that the request's `list` names or holds.
[[nodiscard]] std::vector<WordList> requested_lists(const Request& request);

// The `WordLists` of schemas.json.
[[nodiscard]] Json built_in_lists_json();

// Throws a bad request that lists the names.
[[nodiscard]] const WordList& built_in_list(std::string_view name);

}  // namespace otherwords
