#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tree/word_plane.h"
#include "request/document.h"

namespace otherwords {

// A vector for each word, or an empty one where there is none.
using WordVectors = std::function<std::vector<std::vector<float>>(std::span<const std::string> words)>;

[[nodiscard]] bool is_content_word(std::string_view word);

// Gives each condition the uses of its content words, and returns those words with their places.
[[nodiscard]] std::vector<Keyword> place_keywords(std::span<TreeCondition> conditions, const WordPlane& plane,
                                                  const WordVectors& vectors_of);

}  // namespace otherwords
