#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace otherwords {

// One line of UTF-8 that a terminal shows and never obeys. A line break becomes ⏎ and a tab ⇥; other
// controls, direction marks and stray bytes become their codes in angle brackets.
[[nodiscard]] std::string make_visible(std::string_view bytes);

// The same, and spaces at either end become ␣.
[[nodiscard]] std::string make_edges_visible(std::string_view bytes);

// The terminal columns that visible text takes.
[[nodiscard]] int display_width(std::string_view text);

[[nodiscard]] bool starts_with_letter_or_digit(std::string_view text);

// Names the first thing in the text that a reader would miss and a model would not, such as "a no-break
// space". Copying from a PDF, a web page or a word processor leaves these.
[[nodiscard]] std::optional<std::string_view> find_lookalike(std::string_view text);

}  // namespace otherwords
