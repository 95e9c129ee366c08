#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "samples/import/output_import.h"
#include "record/json.h"

namespace otherwords {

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
