#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "samples/document.h"
#include "tables/records.h"

namespace otherwords {

struct ImportedOutputs {
  std::vector<SampleCondition> conditions;  // In order of first appearance. None is empty.
  ImportSummary summary;
  std::vector<std::string> notes;  // Whatever was passed over or guessed, as sentences for the user.
};

struct ImportFile {
  std::string_view name;  // May be empty, as for pasted text.
  std::string content;    // Valid UTF-8.
  ImportOptions options;
};

// Enough of them for a study.
[[nodiscard]] bool has_verdicts(std::span<const SampleCondition> conditions);

// Text, tables, JSON, logs or our own documents. `only` has the labels of the conditions to keep, or is
// empty. An error names the file and the line; where the user must choose, it carries the choices.
[[nodiscard]] ImportedOutputs import_outputs(std::vector<ImportFile> files,
                                             std::span<const std::string> only);

}  // namespace otherwords
