#include "score/table.h"

#include <algorithm>
#include <optional>

#include "core/error.h"
#include "core/utf8.h"
#include "request/limits.h"
#include "tables/table.h"
#include "tables/table_cells.h"

namespace otherwords {
namespace {

using ColumnIfAny = std::optional<std::size_t>;

// The first column whose name holds one of the words, and most of whose filled cells pass the test.
template <typename Test>
ColumnIfAny column_named_like(const Table& table, std::initializer_list<std::string_view> words, Test test) {
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const std::string name = cells::folded(table.columns[column]);
    if (std::ranges::none_of(words, [&](std::string_view word) { return name.find(word) != name.npos; }))
      continue;
    int balance = 0;
    for (const TableRow& row : table.rows)
      if (!cells::is_blank(row.cells[column])) balance += test(row, column) ? 1 : -1;
    if (balance > 0) return column;
  }
  return std::nullopt;
}

// A column called `context` may as well name a condition, such as `neutral`.
ColumnIfAny likely_context_column(const Table& table) {
  if (table.columns.size() < 2) return std::nullopt;
  return column_named_like(
      table, {"context", "prefix", "preamble"},
      [](const TableRow& row, std::size_t column) { return cells::is_prose(row.cells[column]); });
}

ColumnIfAny likely_text_column(const Table& table, ColumnIfAny context) {
  try {
    return find_text_column(table, context ? std::vector{*context} : std::vector<std::size_t>());
  } catch (const Error&) {
    return std::nullopt;
  }
}

// Reading-time data number their regions in a column called `region`.
ColumnIfAny likely_region_column(const Table& table, std::size_t text) {
  return column_named_like(
      table, {"region", "critical", "target"}, [&](const TableRow& row, std::size_t column) {
        return column != text && row.cells[text].find(cells::trimmed(row.cells[column])) != std::string::npos;
      });
}

}  // namespace

TableOutline outline_table(const TableRequest& request) {
  constexpr std::size_t shown_rows = 50;
  constexpr std::size_t shown_cell_characters = 200;
  const Table table = read_table(request.table, limits::table_rows);
  std::vector<std::vector<std::string>> first_rows;
  for (const TableRow& row : std::span(table.rows).first(std::min(shown_rows, table.rows.size()))) {
    std::vector<std::string>& shown = first_rows.emplace_back();
    for (const std::string& cell : row.cells) shown.push_back(shortened(cell, shown_cell_characters));
  }
  const ColumnIfAny context = likely_context_column(table);
  const ColumnIfAny text = likely_text_column(table, context);
  const auto heading = [&](ColumnIfAny column) { return column ? table.columns[*column] : std::string(); };
  return {table.columns, table.rows.size(), std::move(first_rows),
          heading(text), heading(context),  heading(text ? likely_region_column(table, *text) : std::nullopt),
          table.notes};
}

}  // namespace otherwords
