#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// Cutting valid UTF-8 into pieces that join to it again. Each list holds the pieces' ends, in bytes. White
// space goes with the piece after it, or at the end with the last; only an empty text has no pieces.
namespace otherwords {

// Words keep their punctuation. They part at white space, after a long dash, and where ICU parts them in a
// script without spaces.
[[nodiscard]] std::vector<std::size_t> word_ends(std::string_view text);
// At line breaks too.
[[nodiscard]] std::vector<std::size_t> sentence_ends(std::string_view text);
// At commas, colons, semicolons and long dashes too.
[[nodiscard]] std::vector<std::size_t> phrase_ends(std::string_view text);

[[nodiscard]] std::string_view without_edge_space(std::string_view text);

// And without white space. A sign or a point that begins a number stays, as do %, # and a grade's sign.
[[nodiscard]] std::string_view without_edge_punctuation(std::string_view word);

// What is left without letter case and punctuation. That inside a number stays, as do a grade's sign and an
// apostrophe inside a word; a text that is only punctuation or white space keeps it.
[[nodiscard]] std::string matching_key(std::string_view text);

// After any punctuation.
[[nodiscard]] bool begins_with_capital(std::string_view text);
[[nodiscard]] bool has_letter(std::string_view text);
[[nodiscard]] bool has_non_latin_letter(std::string_view text);

// As Chinese, Japanese and Thai are.
[[nodiscard]] bool ends_in_unspaced_script(std::string_view text);

// Each run of digits in any script, with the signs and separators of a matching key.
[[nodiscard]] std::vector<std::string> numbers_in(std::string_view key);

}  // namespace otherwords
