#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace otherwords {

// A header is sought among this many records.
inline constexpr std::size_t most_records_to_header = 50;

struct Header {
  char separator = ',';
  int line = 0;
  bool doubtful = false;  // It may be a row of data.
};

// The separator is the one that yields the likeliest header, as sentences are too full of commas and
// semicolons for a count of them to tell. Throws a bad request if no line looks like a header.
[[nodiscard]] Header find_header(std::string_view content, std::optional<char> separator);

}  // namespace otherwords
