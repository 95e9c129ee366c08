#pragma once

#include <span>
#include <string>

#include "score/document.h"

// A proofread text in the terminal, as a patch and as a file.
namespace otherwords {

// Each sentence that has corrections, with those in their places.
[[nodiscard]] std::string draw_corrections(std::span<const ScoreCondition> conditions,
                                           const Terminal& terminal);

// With every correction made. A text that came from a file has that file's line breaks again.
[[nodiscard]] std::string corrected_texts(std::span<const ScoreCondition> conditions,
                                          std::span<const TextSource> sources);

// The words of the user's dictionary that the texts have, before or after their corrections.
[[nodiscard]] std::string used_words(const std::string& dictionary,
                                     std::span<const ScoreCondition> conditions);

// A unified diff, for `patch -p0`.
[[nodiscard]] std::string patch_of(std::span<const ScoreCondition> conditions,
                                   std::span<const TextSource> sources);

}  // namespace otherwords
