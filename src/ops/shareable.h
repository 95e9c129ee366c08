#pragma once

#include <span>
#include <string>

#include "request/document.h"

namespace otherwords {

// The document as others may see it: without the columns and groups of the user's files that the run did not
// use, unless they are among `kept_columns`, and without the folders that lead to files and models. It
// replays as before.
[[nodiscard]] Document shareable(Document document, std::span<const std::string> kept_columns);

}  // namespace otherwords
