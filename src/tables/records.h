#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "record/json.h"

namespace otherwords {

// How one file of outputs is read. Whatever is empty or `auto` is found.
struct ImportOptions {
  std::string column;  // A name, or a path into nested JSON.
  std::vector<std::string> by;
  std::string header = "auto";
  std::string parted_by = "auto";
  // The columns that each output keeps, each after the field that names it. * stands for all the others.
  NamedTexts kept;
  std::optional<std::string> item_column;  // Only for a study, and empty if it is to be found.
};

// A file of any format as a list of JSON objects, each made only when it is asked for.
struct RecordSource {
  std::string_view format;  // Of the file, such as "JSON".
  std::size_t count = 0;
  std::function<Json(std::size_t)> record;
  std::function<std::optional<int>(std::size_t)> line;  // Unknown inside one large object.
  std::string_view whole;                               // The checked JSON, if the file is one object.
  // Of a log that holds its entries in one object: the path that leads to each, and what it says of them all.
  std::string_view path;
  std::shared_ptr<const Json> head;
};

// Plain text gives {"text": output}, and prompts mapped to lists give {"prompt": key, "output": item}. The
// content must be `clean_content`, and outlive the result. Its JSON is repaired in place.
[[nodiscard]] RecordSource read_records_of(std::string_view name, std::string& content,
                                           const ImportOptions& options, std::size_t most_rows,
                                           std::vector<std::string>& notes);

}  // namespace otherwords
