#include "tables/json_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "record/json.h"
#include "tables/table_cells.h"
#include "tables/table_limits.h"

namespace otherwords {
namespace {

bool is_comment(std::string_view line) {
  line = cells::trimmed(line);
  return line.starts_with('#') || line.starts_with("//");
}

// For a value of several lines.
void refuse_at_its_line(std::string_view text, int first_line) {
  try {
    std::ignore = Json::parse(text, [](int, Json::parse_event_t, Json&) { return false; });
  } catch (const Json::parse_error& error) {
    const auto line = first_line + std::ranges::count(text.substr(0, error.byte - 1), '\n');
    throw Error(ErrorCode::bad_request,
                fmt::format("The JSON that begins on line {} {} on line {}; correct it there.", first_line,
                            error.byte > text.size() ? "is cut off" : "goes wrong", line));
  }
}

// 0xD8 for the first half of a surrogate pair, 0xDC for the second, and else 0.
int surrogate_at(std::string_view text, std::size_t at) {
  unsigned unit = 0;
  if (at + 6 > text.size() || text.substr(at, 2) != "\\u") return 0;
  std::from_chars(&text[at + 2], &text[at + 2] + 4, unit, 16);
  return (unit >> 11U) == 0x1B ? static_cast<int>((unit >> 8U) & 0xFCU) : 0;
}

// Gives the place of the closing quotation mark, or of the line's end.
std::size_t repair_string(std::string& content, std::size_t at) {
  while ((at = content.find_first_of("\"\\\n", at + 1)) != std::string::npos && content[at] == '\\') {
    const int half = surrogate_at(content, at);
    const bool is_pair = half == 0xD8 && surrogate_at(content, at + 6) == 0xDC;
    if (half != 0 && !is_pair) content.replace(at + 2, 4, "fffd");
    at += is_pair ? 11 : 1;
  }
  return std::min(at, content.size());
}

// Where an object holds the whole table under one key, as many exports do.
std::vector<JsonValueText> rows_of(std::string_view content, std::vector<std::string>& notes) {
  std::vector<JsonValueText> values = split_json_values(content, notes);
  if (values.size() != 1 || cells::trimmed(content).starts_with('[')) return values;
  const JsonValueText whole = values.front();
  check_json_value(whole);
  std::vector<JsonMember> lists = members_of(whole.text);
  const auto nested = std::ranges::count_if(
      lists, [](const JsonMember& each) { return each.value.find_first_of("[{") == 0; });
  if (nested > 1 && nested == std::ssize(lists)) {
    throw Error(ErrorCode::bad_request,
                "The JSON is one object of columns or lists; give a list of rows, as pandas writes with "
                "orient=\"records\".");
  }
  const bool is_one_row = lists.size() > 1 && content.find('\n') >= cells::trimmed(content).size();
  std::erase_if(lists, [](const JsonMember& each) {
    return !looks_like_json(each.value) || each.value.front() != '[';
  });
  if (lists.size() != 1 || is_one_row) return values;
  return split_json_values(
      lists.front().value, notes,
      whole.line + static_cast<int>(std::count(whole.text.begin(), lists.front().value.begin(), '\n')));
}

std::string as_cell(Json& value) {
  if (value.is_string()) return std::move(value.get_ref<std::string&>());
  return value.is_null() ? "" : write_json(value);
}

}  // namespace

void check_json_value(const JsonValueText& value) {
  try {
    check_json(value.text, fmt::format("Line {}", value.line));
  } catch (const Error& error) {
    if (value.text.find('\n') != std::string_view::npos && error.code() == ErrorCode::bad_request)
      refuse_at_its_line(value.text, value.line);
    throw;
  }
}

Json parse_json_value(const JsonValueText& value) {
  check_json_value(value);
  return Json::parse(value.text);
}

void repair_json(std::string& content) {
  std::string repaired;
  std::size_t copied = 0;
  for (std::size_t at = 0; (at = content.find_first_of("\"NI", at)) != std::string::npos; ++at) {
    if (content[at] == '"') {
      at = repair_string(content, at);
      continue;
    }
    const std::string_view word = content[at] == 'N' ? "NaN" : "Infinity";
    if (content.compare(at, word.size(), word) != 0) continue;
    repaired.append(content, copied, at - copied - (at > copied && content[at - 1] == '-' ? 1 : 0))
        .append("null");
    copied = at + word.size();
  }
  if (copied > 0) content = std::move(repaired.append(content, copied));
}

bool looks_like_json(std::string_view content) {
  for (std::string_view rest = content; !rest.empty(); content = rest) {
    const std::string_view line = cells::take_line(rest);
    if (!cells::is_blank(line) && !is_comment(line)) break;
  }
  content = cells::trimmed(content);
  if (content.starts_with('[')) {
    content = cells::trimmed(content.substr(1));
    if (content.starts_with('"') || content == "]") return true;
  }
  return content.starts_with('{') && cells::trimmed(content.substr(1)).find_first_of("\"'}") == 0;
}

Table read_json_table(std::string_view content, std::size_t most_rows) {
  Table table;
  std::unordered_map<std::string, std::size_t> column_of_key;
  bool shares_lines = false;
  for (const JsonValueText& each : rows_of(content, table.notes)) {
    Json object = parse_json_value(each);
    if (!object.is_object()) object = {{"text", std::move(object)}};
    if (object.empty()) continue;

    TableRow row{each.line, std::vector<std::string>(table.columns.size())};
    for (auto& [key, value] : object.get_ref<Json::object_t&>()) {
      const auto [entry, is_new] = column_of_key.try_emplace(key, table.columns.size());
      if (is_new) {
        table.columns.push_back(key);
        row.cells.emplace_back();
      }
      row.cells[entry->second] = as_cell(value);
    }
    shares_lines = shares_lines || (!table.rows.empty() && table.rows.back().line == row.line);
    table.rows.push_back(std::move(row));
    require_row_count(table.rows.size(), most_rows);
    require_cell_count(table.rows.size(), table.columns.size());
  }
  // A row's number must tell it from the others.
  for (int number = 0; TableRow & row : table.rows) row.line = shares_lines ? ++number : row.line;
  return table;
}

namespace {

std::size_t value_size(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (in_string) {
      if (c == '\n') return i;  // Cut short, which the parser will say.
      if (c == '\\') ++i;
      in_string = c != '"';
      if (!in_string && depth == 0) return i + 1;
    } else if (c == '"') {
      in_string = true;
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if ((c == '}' || c == ']') && --depth <= 0) {
      return i + 1;
    } else if (depth == 0 && (c == ',' || c == '\n')) {
      return i;
    }
  }
  return text.size();
}

std::vector<JsonValueText> split_sequence(std::string_view rest, int line, std::vector<std::string>& notes) {
  std::vector<JsonValueText> values;
  int first_comment = 0;
  const auto take = [&](std::size_t size) {
    const std::string_view taken = rest.substr(0, size);
    line += static_cast<int>(std::ranges::count(taken, '\n'));
    rest.remove_prefix(taken.size());
    return taken;
  };
  constexpr std::string_view between = " \t\r\n,";
  for (take(rest.find_first_not_of(between)); !rest.empty(); take(rest.find_first_not_of(between))) {
    const int first_line = line;
    if (rest.starts_with('#') || rest.starts_with("//")) {
      if (first_comment == 0) first_comment = line;
      take(rest.find('\n'));
    } else {
      values.push_back({first_line, take(value_size(rest))});
    }
  }
  if (first_comment != 0)
    notes.push_back(fmt::format("Comments were passed over, the first on line {}.", first_comment));
  return values;
}

}  // namespace

std::vector<JsonValueText> split_json_values(std::string_view content, std::vector<std::string>& notes,
                                             int first_line) {
  std::vector<JsonValueText> values = split_sequence(content, first_line, notes);
  if (values.empty() || !values.front().text.starts_with('[')) return values;
  const auto [line, list] = values.front();
  if (values.size() > 1 && list.ends_with(']')) return values;
  if (list.ends_with(']')) return split_sequence(list.substr(1, list.size() - 2), line, notes);
  throw Error(
      ErrorCode::bad_request,
      fmt::format(
          "The list that begins on line {} breaks off on line {}; close its last text and the list itself.",
          line, line + std::ranges::count(list.substr(0, list.find_last_not_of('\n')), '\n')));
}

}  // namespace otherwords
