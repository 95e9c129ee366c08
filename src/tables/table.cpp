#include "tables/table.h"

#include <fmt/format.h>
#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "core/error.h"
#include "record/csv.h"
#include "tables/delimited_table.h"
#include "tables/json_values.h"
#include "tables/table_cells.h"
#include "tables/table_limits.h"

namespace otherwords {
namespace {

// Whatever converts a file's line endings converts those inside its cells too, and a model would notice.
// The first line shows the file's kind; any other carriage return is a cell's own.
std::string with_line_feeds(std::string_view content) {
  const std::size_t first = content.find_first_of("\r\n");
  if (first == std::string_view::npos || content[first] == '\n') return std::string(content);
  const bool crlf = content.substr(first).starts_with("\r\n");
  std::string result;
  result.reserve(content.size());
  for (std::size_t i = 0; i < content.size(); ++i) {
    if (content[i] != '\r')
      result += content[i];
    else if (!content.substr(i).starts_with("\r\n"))
      result += crlf ? '\r' : '\n';
  }
  return result;
}

// Markdown's ``` lines around a pasted table. Their line breaks stay, and with them the lines' numbers.
std::string_view without_code_fence(std::string_view content) {
  constexpr std::string_view closing = "\n```";
  const std::string_view block = content.substr(0, content.find_last_not_of(" \n") + 1);
  if (!block.starts_with("```") || !block.ends_with(closing)) return content;
  return block.substr(0, block.size() - closing.size()).substr(block.find('\n'));
}

// By the columns that every table of ours has, which stay when R or pandas saves it again.
bool is_own_table(const Table& table) {
  const auto has = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::all_of(names, [&](std::string_view name) {
      return std::ranges::count(table.columns, name, cells::folded) > 0;
    });
  };
  return has({"condition", "label", "prompt", "model"}) ||
         (has({"model", "method"}) && (has({"source_row"}) || has({"condition"})));
}

void remove_guards(std::vector<std::string>& cells) {
  for (std::string& cell : cells) {
    if (is_guarded(cell)) cell.erase(0, 1);
  }
}

void remove_unused_columns(Table& table) {
  std::vector<std::size_t> used;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const auto is_filled = [&](const TableRow& row) { return !cells::is_blank(row.cells[column]); };
    if (!table.columns[column].empty() || std::ranges::any_of(table.rows, is_filled)) used.push_back(column);
  }
  if (used.size() == table.columns.size()) return;
  const auto keep_used = [&](std::vector<std::string>& row) {
    for (std::size_t i = 0; i < used.size(); ++i) std::swap(row[i], row[used[i]]);
    row.resize(used.size());
  };
  keep_used(table.columns);
  for (TableRow& row : table.rows) keep_used(row.cells);
}

// Makes the columns' names trimmed, distinct and not empty, and removes the columns that have neither a name
// nor any content. Every row has a cell for each column.
void settle_column_names(Table& table) {
  for (std::string& name : table.columns) name = std::string(cells::trimmed(name));
  remove_unused_columns(table);

  // A name that we make up must not take one that a later column has.
  std::unordered_set<std::string> names(table.columns.begin(), table.columns.end());
  std::unordered_set<std::string> seen;
  std::unordered_map<std::string, int> suffixes;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    std::string& name = table.columns[column];
    if (!name.empty() && seen.insert(name).second) continue;
    const std::string_view problem = name.empty() ? "has no name" : "has the name of an earlier one";
    const std::string stem = name.empty() ? fmt::format("column_{}", column + 1) : name;
    name = stem;
    while (!names.insert(name).second) name = fmt::format("{}_{}", stem, ++suffixes[stem] + 1);
    table.notes.push_back(
        fmt::format("Column {} {}, so it is called {}.", column + 1, problem, cells::shown(name)));
  }
}

}  // namespace

std::string clean_content(std::string_view content) {
  constexpr std::string_view byte_order_mark = "\uFEFF";
  while (content.starts_with(byte_order_mark)) content.remove_prefix(byte_order_mark.size());
  if (content.find('\0') != std::string_view::npos)
    throw Error(ErrorCode::bad_request,
                "The file contains NUL bytes, so it is not plain text; save it as text or CSV in UTF-8.");

  std::string text = with_line_feeds(content);
  return text.starts_with("```") ? std::string(without_code_fence(text)) : std::move(text);
}

Table read_table(std::string_view content, std::size_t most_rows, const TableReading& reading) {
  std::string text = clean_content(content);
  const bool is_json = looks_like_json(text);
  if (is_json) repair_json(text);
  Table table = is_json ? read_json_table(text, most_rows) : read_delimited(text, most_rows, reading);
  if (table.rows.empty())
    throw Error(ErrorCode::bad_request, "The table has no rows; put each text on a line, below any header.");
  require_cell_count(table.rows.size(), table.columns.size());
  for (TableRow& row : table.rows) row.cells.resize(table.columns.size());
  if (!is_json && is_own_table(table)) {
    remove_guards(table.columns);
    for (TableRow& row : table.rows) remove_guards(row.cells);
  }
  settle_column_names(table);
  return table;
}

void keep_columns(std::string& content, const Table& table, const std::set<std::string>& kept) {
  const auto is_kept = [&](const std::string& column) { return kept.contains(cells::folded(column)); };
  if (table.notes.empty() && std::ranges::all_of(table.columns, is_kept) && !looks_like_json(content)) return;
  std::string lines;
  int line = 1;
  for (const TableRow& row : table.rows) {
    Json object = Json::object();
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      if (is_kept(table.columns[i])) object[table.columns[i]] = row.cells[i];
    }
    lines.append(row.line - std::exchange(line, row.line), '\n').append(write_json(object));
  }
  content = lines + "\n";
}

}  // namespace otherwords
