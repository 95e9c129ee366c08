#include "score/table_outline.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>

#include "core/error.h"
#include "tables/table.h"
#include "tables/table_cells.h"
#include "request/limits.h"
#include "text/utf8.h"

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

std::span<const Field> table_outline_fields() {
  static const std::vector<Field> fields{{.name = "table",
                                          .from_file = true,
                                          .default_json = R"("")",
                                          .help = "The content of a CSV, TSV or JSON Lines file."}};
  return fields;
}

Json outline_table(const Request& request) {
  constexpr std::size_t shown_rows = 50;
  constexpr std::size_t shown_cell_characters = 200;
  const Table table = read_table(request.text("table"), limits::table_rows);
  Json first_rows = Json::array();
  for (const TableRow& row : std::span(table.rows).first(std::min(shown_rows, table.rows.size()))) {
    Json& shown = first_rows.emplace_back(Json::array());
    for (const std::string& cell : row.cells) shown.push_back(shortened(cell, shown_cell_characters));
  }
  const ColumnIfAny context = likely_context_column(table);
  const ColumnIfAny text = likely_text_column(table, context);
  const auto name_of = [&](ColumnIfAny column) { return column ? table.columns[*column] : std::string(); };
  return {{"columns", table.columns},
          {"row_count", table.rows.size()},
          {"first_rows", first_rows},
          {"column", name_of(text)},
          {"context_column", name_of(context)},
          {"region_column", name_of(text ? likely_region_column(table, *text) : std::nullopt)},
          {"warnings", table.notes}};
}

}  // namespace otherwords
