#pragma once

#include "tables/table.h"

namespace otherwords {

// Makes the columns' names trimmed, distinct and not empty, and removes the columns that have neither a name
// nor any content. Every row has a cell for each column.
void settle_column_names(Table& table);

}  // namespace otherwords
