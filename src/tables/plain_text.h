#pragma once

#include "tables/table.h"

namespace otherwords {

// The outputs in plain text, in a column `text`. They are `parted_by` lines, blank-lines or separators, such
// as
// "=== SAMPLE 1 ===". With auto, it asks where blank lines allow two readings.
[[nodiscard]] Table read_plain_outputs(std::string_view content, std::string_view parted_by,
                                       std::size_t most_rows);

}  // namespace otherwords
