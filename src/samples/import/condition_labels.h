#pragma once

#include <span>
#include <string>

#include "request/document.h"

namespace otherwords {

// Labels each condition by what sets it apart: its file, then its values, less the words that all begin or
// end with. One that has a label keeps it. No two are equal.
void label_imported(std::span<SampleCondition> conditions, std::span<const std::string> file_names);

}  // namespace otherwords
