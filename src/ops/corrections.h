#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/document.h"

// The corrections by which a version gives other results than the one before it. They are listed in
// corrections.json, which the page reads too.
namespace otherwords {

struct Correction {
  std::string version;  // The first that has it.
  std::string says;     // What is true since, as a sentence.
};

// The corrections since `saved` was made that change one of `places`, which are paths in the document
// without their indices, such as "conditions.answers.logprob".
[[nodiscard]] std::vector<Correction> corrections_at(const Document& saved, const std::set<std::string>& places);

}  // namespace otherwords
