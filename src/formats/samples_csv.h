#pragma once

#include <span>

#include "core/document.h"
#include "formats/csv_writer.h"

namespace otherwords {

// One row for each output.
[[nodiscard]] CsvWriter samples_csv(std::span<const SampleCondition> conditions);

}  // namespace otherwords
