#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "samples/document.h"
#include "tables/records.h"

namespace otherwords {

// One file's outputs, before they are put into conditions.
struct FileOutputs {
  struct Entry {
    Output output;
    PlaceholderValues values;  // Of the columns that the user chose to group by.
    NamedTexts settings;
  };

  std::vector<Entry> entries;
  bool is_grouped_by_user = false;
  std::string prompt_name = "prompt";
  ImportSummary::File summary;
};

// By the reader of its format if it has one and no column is chosen. Stops once it has more than
// `most_outputs`.
[[nodiscard]] FileOutputs read_outputs(const RecordSource& source, ImportOptions options,
                                       std::size_t most_outputs, std::vector<std::string>& notes);

}  // namespace otherwords
