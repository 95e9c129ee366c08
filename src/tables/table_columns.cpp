#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/error.h"
#include "tables/table.h"
#include "tables/table_cells.h"

namespace otherwords {
namespace {

using Columns = std::vector<std::size_t>;

Columns all_columns(const Table& table) {
  Columns columns(table.columns.size());
  std::iota(columns.begin(), columns.end(), 0);
  return columns;
}

template <typename Test>
Columns those(Columns columns, Test test) {
  std::erase_if(columns, [&](std::size_t column) { return !test(column); });
  return columns;
}

std::string list_names(const Table& table, const Columns& columns) {
  std::vector<std::string> names;
  for (const std::size_t column : columns) names.push_back(table.columns[column]);
  return cells::listed(names);
}

// Whether the test holds for most of the cells that are not blank.
bool mostly(const Table& table, std::size_t column, bool (*test)(std::string_view)) {
  int balance = 0;
  for (const TableRow& row : table.rows)
    if (!cells::is_blank(row.cells[column])) balance += test(row.cells[column]) ? 1 : -1;
  return balance > 0;
}

// With a number too, so that `sentence` is not preferred to `sentence_2`.
bool has_text_name(std::string_view name) {
  name = name.substr(0, name.find_last_not_of("0123456789_. ") + 1);
  return cells::is_text_name(name) || cells::is_plural_text_name(name);
}

// JSON's lists and objects have spaces too.
bool is_plain_prose(std::string_view cell) {
  return cells::is_prose(cell) && !cell.starts_with("{\"") && !cell.starts_with("[\"");
}

}  // namespace

std::size_t find_column(const Table& table, std::string_view name) {
  const auto exact = std::ranges::find(table.columns, cells::trimmed(name));
  if (exact != table.columns.end()) return exact - table.columns.begin();

  const std::string wanted = cells::folded(name);
  const Columns all = all_columns(table);
  const Columns alike =
      those(all, [&](std::size_t column) { return cells::folded(table.columns[column]) == wanted; });
  if (alike.size() == 1) return alike.front();
  throw Error(ErrorCode::bad_request,
              fmt::format("The table has no column {}; choose from {}.", cells::shown(name),
                          list_names(table, alike.empty() ? all : alike)));
}

std::size_t find_text_column(const Table& table, std::span<const std::size_t> taken) {
  const Columns free = those(all_columns(table), [&](std::size_t column) {
    return std::ranges::find(taken, column) == taken.end();
  });
  if (free.empty())
    throw Error(ErrorCode::bad_request, "Every column of the table has another use; add one for the texts.");
  if (free.size() == 1) return free.front();

  // Reading-time data number their sentences in a column called `sentence`.
  const Columns named = those(free, [&](std::size_t column) {
    return has_text_name(table.columns[column]) && !mostly(table, column, cells::is_number);
  });
  if (named.size() == 1) return named.front();

  const Columns& likely = named.empty() ? free : named;
  const Columns prose =
      those(likely, [&](std::size_t column) { return mostly(table, column, is_plain_prose); });
  if (prose.size() == 1) return prose.front();
  throw Error(ErrorCode::bad_request,
              fmt::format("The texts could be in any of the columns {}; choose one with --column.",
                          list_names(table, prose.empty() ? likely : prose)));
}

}  // namespace otherwords
