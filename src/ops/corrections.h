#pragma once

#include <set>
#include <string>
#include <vector>

#include "request/document.h"

// The corrections by which a version gives other results than the one before it. They are listed in
// corrections.json, which the page reads too. An entry bears on documents of its `kinds`, up to the version
// `last_without`, that differ at one of its `places`, and whose conditions have the field that it `needs`.
// One that `explains_all` changes what everything else is made from, so no later entry is named beside it.
namespace otherwords {

struct Correction {
  std::string version;  // The first that has it.
  std::string says;     // What is true since, as a sentence.
};

// The corrections since `saved` was made that change one of `places`, which are paths in the document
// without their indices, such as "conditions.answers.logprob".
[[nodiscard]] std::vector<Correction> corrections_at(const Document& saved,
                                                     const std::set<std::string>& places);

}  // namespace otherwords
