#pragma once

#include <optional>
#include <string_view>

namespace otherwords {

// Names the first thing in the text that a reader would miss and a model would not, such as "a no-break
// space". Copying from a PDF, a web page or a word processor leaves these.
[[nodiscard]] std::optional<std::string_view> find_lookalike(std::string_view text);

}  // namespace otherwords
