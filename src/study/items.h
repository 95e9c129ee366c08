#pragma once

#include "study/design.h"

namespace otherwords {

// Gives the design its items from this column, and each row its own. `own` is the kind's column of items, if
// it has one. Refuses a column whose cells were merged in a spreadsheet.
void add_items(const StudyRows::Column& column, const StudyRows::Column* own, const StudyRows& rows,
               Design& design);

}  // namespace otherwords
