#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/error.h"
#include "core/utf8.h"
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

NamedTexts cells_of(const Table& table, const TableRow& row) {
  NamedTexts cells;
  for (std::size_t i = 0; i < row.cells.size(); ++i) cells.emplace_back(table.columns[i], row.cells[i]);
  return cells;
}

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

std::optional<std::size_t> column_named_like(const Table& table,
                                             std::initializer_list<std::string_view> words,
                                             const std::function<bool(const TableRow&, std::size_t)>& test) {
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

Columns find_text_columns(const Table& table, std::span<const std::size_t> taken) {
  Columns free = those(all_columns(table),
                       [&](std::size_t column) { return std::ranges::find(taken, column) == taken.end(); });
  if (free.empty())
    throw Error(ErrorCode::bad_request, "Every column of the table has another use; add one for the texts.");
  if (free.size() == 1) return free;

  // Reading-time data number their sentences in a column called `sentence`.
  Columns named = those(free, [&](std::size_t column) {
    return has_text_name(table.columns[column]) && !mostly(table, column, cells::is_number);
  });
  if (named.size() == 1) return named;

  const Columns& likely = named.empty() ? free : named;
  Columns prose = those(likely, [&](std::size_t column) { return mostly(table, column, is_plain_prose); });
  const Columns sentences =
      those(prose, [&](std::size_t column) { return mostly(table, column, cells::is_sentence); });
  if (prose.size() == 1 ||
      (!prose.empty() && sentences == prose && !std::ranges::any_of(prose, [&](std::size_t column) {
        return cells::is_prompt_name(table.columns[column]);
      })))
    return prose;

  // Tables with a word or a region in each row.
  Columns parts = those(free, [&](std::size_t column) {
    return cells::is_part_name(table.columns[column]) && !mostly(table, column, cells::is_number);
  });
  if (prose.empty() && parts.size() == 1) return parts;

  std::vector<Choices::Option> options;
  const Columns& offered = prose.empty() ? likely : prose;
  for (const std::size_t column : offered)
    options.push_back(
        {.value = table.columns[column], .example = shortened(table.rows.front().cells[column], 80)});
  ask("column", fmt::format("The texts could be in any of the columns {}", list_names(table, offered)),
      "choose with --column, once for each column to score", std::move(options));
}

}  // namespace otherwords
