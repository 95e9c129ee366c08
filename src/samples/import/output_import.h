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

// Text, CSV, TSV, JSON, JSON Lines or our own documents. An error names the file and the line; where the user
// must choose a column or some conditions, it carries the choices.
[[nodiscard]] ImportedOutputs import_outputs(std::span<const ImportFile> files, const ImportOptions& options);

}  // namespace otherwords
