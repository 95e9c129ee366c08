#pragma once

#include "request/field.h"
#include "tables/user_file.h"

namespace otherwords {

// How a file's bytes become the text that a request holds.
[[nodiscard]] inline Fields file_fields(FileOptions& options) {
  return {option(&options.encoding, {.name = "encoding",
                                     .help = "The encoding of files that are not UTF-8 and have no byte "
                                             "order mark, such as windows-1252."}),
          option(&options.sheet,
                 {.name = "sheet", .help = "Which sheet of a workbook to read, if it has several."}),
          header_field(options.header)};
}

}  // namespace otherwords
