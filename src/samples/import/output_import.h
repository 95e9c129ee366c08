#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "request/document.h"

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

struct ImportedOutputs {
  std::vector<SampleCondition> conditions;  // In order of first appearance. None is empty.
  ImportSummary summary;
  std::vector<std::string> notes;  // Whatever was passed over or guessed, as sentences for the user.
};

// Text, CSV, TSV, JSON, JSON Lines or our own documents. An error names the file and the line; where the user
// must choose a column or some conditions, it carries the choices.
[[nodiscard]] ImportedOutputs import_outputs(std::span<const ImportFile> files, const ImportOptions& options);

}  // namespace otherwords
