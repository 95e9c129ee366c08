#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "record/json.h"

namespace otherwords {

struct ImportFile {
  std::string_view name;     // May be empty, as for pasted text.
  std::string_view content;  // Valid UTF-8.
};

struct ImportOptions {
  std::string column;             // A name, or a path into nested JSON. Empty finds it.
  std::vector<std::string> by;    // Empty finds the prompt's column, if there is one.
  std::vector<std::string> only;  // The labels of the conditions to keep. Empty keeps all.
  std::size_t most_outputs = 0;
  std::size_t most_conditions = 0;
};

// A file of any format as a list of JSON objects, each made only when it is asked for.
struct RecordSource {
  std::size_t count = 0;
  std::function<Json(std::size_t)> record;
  std::function<std::optional<int>(std::size_t)> line;  // Unknown inside one large object.
  bool is_one_object = false;
};

// Plain text gives {"text": line}, and prompts mapped to lists give {"prompt": key, "output": item}. The
// content must be `clean_content`, and outlive the result.
[[nodiscard]] RecordSource read_records_of(const ImportFile& file, const ImportOptions& options,
                                           std::vector<std::string>& notes);

}  // namespace otherwords
