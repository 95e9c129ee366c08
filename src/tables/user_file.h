#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/record.h"

// From a file's bytes to its text. The command line calls this, and the page and Python reach it over HTTP,
// so every request holds text, and can be saved and replayed.
namespace otherwords {

// `prose` is taken as it stands, and may not be a workbook. A `list` becomes one entry on each line.
NAMED_ENUM(FileUse, prose, table, list)

struct FileOptions {
  std::string encoding;  // Empty for UTF-8, or for what a byte order mark says.
  std::string sheet;
  std::string header = "auto";  // Only of a list, since a table's is found when it is read.
  FileUse use = FileUse::table;
  std::size_t most_bytes = 0;  // Of the file, and of its text.
};

// UTF-8 with LF for the file's line breaks. gzip is unpacked, a workbook's sheet becomes CSV, and Inspect's
// archive becomes its JSON. `name` begins the messages.
[[nodiscard]] std::string text_of_file(const std::string& name, std::string_view bytes,
                                       const FileOptions& options);

// Whether the name ends in one of these, in any letter case, before any .gz.
[[nodiscard]] bool has_ending(std::string_view name, std::initializer_list<std::string_view> endings);
[[nodiscard]] bool names_a_spreadsheet(std::string_view name);

}  // namespace otherwords
