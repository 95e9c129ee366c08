#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "tables/table.h"

namespace otherwords {

// A header is sought among this many records.
inline constexpr std::size_t most_records_to_header = 50;

struct Header {
  char separator = ',';
  int line = 0;  // 0 if there is none.
};

// The separator is the one that yields the likeliest header, as sentences are too full of commas and
// semicolons for a count of them to tell. Asks the user about a line that may as well be data.
[[nodiscard]] Header find_header(std::string_view content, std::optional<char> separator,
                                 const TableReading& reading);

}  // namespace otherwords
