#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace otherwords {

// Never occurs in UTF-8. As the separator, it makes each line one cell.
inline constexpr char no_character = '\xFF';

struct Dialect {
  char separator = no_character;
  bool quoting = true;  // Otherwise a quotation mark is a character like any other.
};

struct Record {
  int line = 0;
  std::vector<std::string> cells;
  bool begins_quoted = false;
  bool has_doubled_quote = false;  // In a quoted cell, which shows that its writer knew the rules.
  int bare_quote_line = 0;  // Of the first cell that begins with a quotation mark but is no quoted cell.

  // The number of cells, up to the last that is not blank.
  [[nodiscard]] std::size_t extent() const;
};

// The first `most` records that are not empty.
[[nodiscard]] std::vector<Record> read_records(std::string_view content, Dialect dialect, std::size_t most);

}  // namespace otherwords
