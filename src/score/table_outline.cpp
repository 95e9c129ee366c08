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

// Reading-time data number their regions in a column called `region`.
std::string likely_region_column(const Table& table, std::size_t text) {
  const auto found = column_named_like(
      table, {"region", "critical", "target"}, [&](const TableRow& row, std::size_t column) {
        return column != text && row.cells[text].find(cells::trimmed(row.cells[column])) != std::string::npos;
      });
  return found ? table.columns[*found] : "";
}

}  // namespace

TableOutline outline_table(const TableRequest& request) {
  constexpr std::size_t shown_rows = 50;
  constexpr std::size_t shown_cell_characters = 200;
  const Table table = read_stimuli(request);
  TableOutline outline{.columns = table.columns, .row_count = table.rows.size(), .warnings = table.notes};
  for (const TableRow& row : std::span(table.rows).first(std::min(shown_rows, table.rows.size()))) {
    std::vector<std::string>& shown = outline.first_rows.emplace_back();
    for (const std::string& cell : row.cells) shown.push_back(shortened(cell, shown_cell_characters));
  }
  try {
    const StimulusColumns columns = find_stimulus_columns(table, request);
    for (const std::size_t text : columns.texts) outline.text_columns.push_back(table.columns[text]);
    outline.column = outline.text_columns.front();
    if (columns.context) outline.context_column = table.columns[*columns.context];
    if (!columns.is_joined)
      outline.region_column = columns.region ? table.columns[*columns.region]
                                             : likely_region_column(table, columns.texts.front());
    ask_about_stimuli(table, columns, request);
  } catch (const Error& error) {
    outline.question = error.problem();
  }
  return outline;
}

}  // namespace otherwords
