#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

// What a cell looks like. These looks find the header and the texts; they never change a cell.
namespace otherwords::cells {

[[nodiscard]] std::string_view trimmed(std::string_view cell);
[[nodiscard]] bool is_blank(std::string_view cell);

// Trimmed, and without letter case.
[[nodiscard]] std::string folded(std::string_view name);

// Digits with signs and marks, so dates and times too.
[[nodiscard]] bool is_number(std::string_view cell);

[[nodiscard]] bool is_sentence(std::string_view cell);
[[nodiscard]] bool is_prose(std::string_view cell);
[[nodiscard]] bool could_be_name(std::string_view cell);

// A usual name for the column of texts, such as `sentence`.
[[nodiscard]] bool is_text_name(std::string_view name);

// The same in the plural, which may as well be a title.
[[nodiscard]] bool is_plural_text_name(std::string_view name);

// Usual names for what a model wrote, and for what it was given.
[[nodiscard]] bool is_output_name(std::string_view name);
[[nodiscard]] bool is_prompt_name(std::string_view name);

// A usual name for a column of words or regions, such as `word`.
[[nodiscard]] bool is_part_name(std::string_view name);

// A usual name for any column of stimuli, such as `item`.
[[nodiscard]] bool is_usual_name(std::string_view name);

// Such as `"a", "b" and "c"`, up to 30 of them.
[[nodiscard]] std::string listed(std::span<const std::string> names);

// Such as "Line 3, like 2 more (5, 9), is blank."
[[nodiscard]] std::string about_lines(std::span<const int> lines, std::string_view what,
                                      std::string_view unit = "Line");

// Removes the first line and its break from the content, and gives the line.
std::string_view take_line(std::string_view& content);

// The start of a text, as a preview.
[[nodiscard]] std::string first_lines(std::string_view text);

// In quotation marks, shortened, and safe to put in a message.
[[nodiscard]] std::string shown(std::string_view cell);

}  // namespace otherwords::cells
