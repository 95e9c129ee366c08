#pragma once

#include "tables/table.h"

namespace otherwords {

// CSV or TSV, with the columns' names as the header has them, or else `text` or by their places.
[[nodiscard]] Table read_delimited(std::string_view content, std::size_t most_rows,
                                   const TableReading& reading);

}  // namespace otherwords
