#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "record/json.h"
#include "tables/table.h"

// Users' JSON and JSON Lines, a value at a time, so that an error has its line and no file is parsed whole.
namespace otherwords {

// Whether the first line that is neither empty nor a comment begins a JSON object, or a list of objects or
// texts.
[[nodiscard]] bool looks_like_json(std::string_view content);

// Python writes NaN, Infinity and halves of surrogate pairs, which JSON does not allow. They become null and
// U+FFFD, and every line keeps its number.
void repair_json(std::string& content);

struct JsonValueText {
  int line = 0;
  std::string_view text;
};

// The values that follow one another in `content`, as in JSON Lines, or the items of the one list that it is.
// The parser gives no lines, so this finds where each value ends; it checks nothing inside one.
[[nodiscard]] std::vector<JsonValueText> split_json_values(std::string_view content,
                                                           std::vector<std::string>& notes,
                                                           int first_line = 1);

// Each throws an error that names the line.
void check_json_value(const JsonValueText& value);
[[nodiscard]] Json parse_json_value(const JsonValueText& value);

// A column for each key, in the order of first appearance, and `text` for values that are no objects. A row
// may stop short of the last columns.
[[nodiscard]] Table read_json_table(std::string_view content, std::size_t most_rows);

}  // namespace otherwords
