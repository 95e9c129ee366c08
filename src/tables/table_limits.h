#pragma once

#include <fmt/format.h>

#include <cstddef>

#include "core/error.h"

namespace otherwords {

inline void require_row_count(std::size_t rows, std::size_t most_rows) {
  if (rows > most_rows)
    throw Error(ErrorCode::too_large,
                fmt::format("The table has more than {} rows; split it into several files.", most_rows));
}

// Short rows are filled up, so a small file could otherwise take all memory.
inline void require_cell_count(std::size_t rows, std::size_t columns) {
  constexpr std::size_t most_cells = 10'000'000;
  if (rows * columns > most_cells)
    throw Error(
        ErrorCode::too_large,
        fmt::format("The table has more than {} cells; remove some columns or split it.", most_cells));
}

}  // namespace otherwords
