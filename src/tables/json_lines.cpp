#include "tables/json_lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "record/json.h"
#include "tables/table_cells.h"
#include "tables/table_limits.h"

namespace otherwords {
namespace {

std::string_view take_line(std::string_view& content) {
  const std::string_view line = content.substr(0, content.find('\n'));
  content.remove_prefix(std::min(line.size() + 1, content.size()));
  return line;
}

bool is_comment(std::string_view line) {
  line = cells::trimmed(line);
  return line.starts_with('#') || line.starts_with("//");
}

Json parse_object(std::string_view line, int number) {
  const std::string_view bare = cells::trimmed(line);
  if (!bare.starts_with('{') || bare == "{")
    throw Error(ErrorCode::bad_request,
                fmt::format("Line {} is not a whole JSON object; write one on each line, such as "
                            "{{\"text\": \"Hello\"}}, with no list around them.",
                            number));
  return parse_json_line(line, number);
}

// For a value of several lines.
void refuse_at_its_line(std::string_view text, int first_line) {
  try {
    std::ignore = Json::parse(text);
  } catch (const Json::parse_error& error) {
    const auto line = first_line + std::ranges::count(text.substr(0, error.byte - 1), '\n');
    throw Error(ErrorCode::bad_request,
                fmt::format("The JSON that begins on line {} goes wrong on line {}; correct it there.",
                            first_line, line));
  }
}

std::string as_cell(Json& value) {
  if (value.is_string()) return std::move(value.get_ref<std::string&>());
  return value.is_null() ? "" : write_json(value);
}

}  // namespace

Json parse_json_line(std::string_view line, int number) {
  try {
    return parse_json(line, fmt::format("Line {}", number));
  } catch (const Error& error) {
    if (line.find('\n') != std::string_view::npos && error.code() == ErrorCode::bad_request)
      refuse_at_its_line(line, number);
    // Python writes these for missing values, unless told not to.
    for (const std::string_view word : {"NaN", "Infinity", "-Infinity"})
      if (error.code() == ErrorCode::bad_request &&
          line.find(fmt::format("\": {}", word)) != std::string_view::npos)
        throw Error(
            ErrorCode::bad_request,
            fmt::format("Line {} has {}, which JSON does not allow; write null instead.", number, word));
    throw;
  }
}

bool looks_like_json(std::string_view content) {
  for (std::string_view rest = content; !rest.empty(); content = rest) {
    const std::string_view line = take_line(rest);
    if (!cells::is_blank(line) && !is_comment(line)) break;
  }
  content = cells::trimmed(content);
  if (content.starts_with('[')) content = cells::trimmed(content.substr(1));
  return content.starts_with('{') && cells::trimmed(content.substr(1)).find_first_of("\"'}") == 0;
}

Table read_json_lines(std::string_view content, std::size_t most_rows) {
  Table table;
  std::unordered_map<std::string, std::size_t> column_of_key;
  int first_comment = 0;
  for (int number = 1; !content.empty(); ++number) {
    const std::string_view line = take_line(content);
    if (cells::is_blank(line)) continue;
    if (is_comment(line)) {
      if (first_comment == 0) first_comment = number;
      continue;
    }
    Json object = parse_object(line, number);
    if (object.empty()) continue;

    TableRow row{number, std::vector<std::string>(table.columns.size())};
    for (auto& [key, value] : object.get_ref<Json::object_t&>()) {
      const auto [entry, is_new] = column_of_key.try_emplace(key, table.columns.size());
      if (is_new) {
        table.columns.push_back(key);
        row.cells.emplace_back();
      }
      row.cells[entry->second] = as_cell(value);
    }
    table.rows.push_back(std::move(row));
    require_row_count(table.rows.size(), most_rows);
    require_cell_count(table.rows.size(), table.columns.size());
  }
  if (first_comment != 0)
    table.notes.push_back(fmt::format("Comments were passed over, the first on line {}.", first_comment));
  return table;
}

}  // namespace otherwords
