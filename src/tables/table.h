#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/record.h"

namespace otherwords {

struct TableRow {
  int line = 0;                    // Of the file, from 1, on which the row begins.
  std::vector<std::string> cells;  // One for each column.
};

struct Table {
  std::vector<std::string> columns;  // Distinct, and none empty.
  std::vector<TableRow> rows;        // Without the empty ones.
  std::vector<std::string> notes;    // What was passed over, such as a title, as sentences for the user.
};

// What the user has said about a table.
struct TableReading {
  std::string header = "auto";
  std::vector<std::string> names;  // Of columns. A line that has one of them is the header.
  bool may_ask = true;             // Otherwise a line that may be the header is taken for it.
};

// Without a byte order mark or a Markdown code fence, and with LF for the file's kind of line break.
[[nodiscard]] std::string clean_content(std::string_view content);

// CSV with commas or semicolons, TSV, plain lines, JSON or JSON Lines, as people save them. `content` is
// valid UTF-8. Throws a bad request that names the line, or that asks whether there is a header.
[[nodiscard]] Table read_table(std::string_view content, std::size_t most_rows,
                               const TableReading& reading = {});

[[nodiscard]] NamedTexts cells_of(const Table& table, const TableRow& row);

// The column with this name, whatever its letter case and the spaces around it. An error lists the columns.
[[nodiscard]] std::size_t find_column(const Table& table, std::string_view name);

// The columns that hold texts, of which there are several in a table of pairs. Where none seems to, an error
// lists the candidates. Those in `taken` have other uses.
[[nodiscard]] std::vector<std::size_t> find_text_columns(const Table& table,
                                                         std::span<const std::size_t> taken);

// The first column whose name holds one of the words, and most of whose filled cells pass the test.
[[nodiscard]] std::optional<std::size_t> column_named_like(
    const Table& table, std::initializer_list<std::string_view> words,
    const std::function<bool(const TableRow&, std::size_t)>& test);

// Rewrites the table's content with only the columns whose folded names are kept, as JSON Lines, in which
// every row can stay on its line. A table with nothing else in it stays as it was.
void keep_columns(std::string& content, const Table& table, const std::set<std::string>& kept);

}  // namespace otherwords
