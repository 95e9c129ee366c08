#pragma once

#include "core/language_model.h"
#include "remote/dialect.h"

namespace otherwords::remote {

// Keeps of a server's values only what is whole and means what ours do, and warns of the rest.
[[nodiscard]] WrittenOutput check_output(Generated generated, const Generation& asked, ServerValues values,
                                         Connection& connection);

}  // namespace otherwords::remote
