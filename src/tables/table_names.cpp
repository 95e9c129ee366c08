#include "tables/table_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "tables/table_cells.h"

namespace otherwords {
namespace {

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

}  // namespace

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

}  // namespace otherwords
