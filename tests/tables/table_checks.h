#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "core/error.h"
#include "tables/table.h"

namespace otherwords {

using Grid = std::vector<std::vector<std::string>>;

inline Table table_of(std::string_view content, const TableReading& reading = {}) {
  return read_table(content, 1000, reading);
}

// The columns' names, then each row.
inline Grid grid_of(std::string_view content) {
  const Table table = table_of(content);
  Grid grid{table.columns};
  for (const TableRow& row : table.rows) grid.push_back(row.cells);
  return grid;
}

inline std::vector<int> lines_of(std::string_view content) {
  std::vector<int> lines;
  for (const TableRow& row : table_of(content).rows) lines.push_back(row.line);
  return lines;
}

template <typename Action>
std::string message_of(Action action, ErrorCode code = ErrorCode::bad_request) {
  try {
    (void)action();
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), code) << error.what();
    return error.what();
  }
  return "No error was thrown.";
}

inline std::string refusal_of(std::string_view content) {
  return message_of([&] { return table_of(content); });
}

}  // namespace otherwords
