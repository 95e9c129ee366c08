#pragma once

#include "record/json.h"
#include "tables/table.h"

namespace otherwords {

// The value that begins on this line of a file. An error names the line.
[[nodiscard]] Json parse_json_line(std::string_view line, int number);

// Whether the first line that is neither empty nor a comment begins a JSON object or a list of them.
[[nodiscard]] bool looks_like_json(std::string_view content);

// A column for each key, in the order of first appearance. A row may stop short of the last columns.
[[nodiscard]] Table read_json_lines(std::string_view content, std::size_t most_rows);

}  // namespace otherwords
