#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace otherwords {

// The offset of the first byte that is not part of a well-formed character.
[[nodiscard]] std::optional<std::size_t> find_invalid_utf8(std::string_view bytes);

// Throws a bad request unless `bytes` is UTF-8. `subject` starts the sentence, as in "The prompt".
void require_utf8(std::string_view bytes, std::string_view subject);

// With U+FFFD for whatever is not a whole character.
[[nodiscard]] std::string decode_lossily(std::string_view bytes);

// How many bytes at the end begin a character that more bytes could complete.
[[nodiscard]] std::size_t unfinished_tail_bytes(std::string_view bytes);

// The whole characters within the first `most` bytes.
[[nodiscard]] inline std::string_view first_characters(std::string_view text, std::size_t most) {
  text = text.substr(0, most);
  return text.substr(0, text.size() - unfinished_tail_bytes(text));
}

// The same, with an ellipsis if it had to be cut.
[[nodiscard]] inline std::string shortened(std::string_view text, std::size_t most) {
  return text.size() <= most ? std::string(text) : std::string(first_characters(text, most)) + "…";
}

}  // namespace otherwords
