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

// The first `most` characters, with an ellipsis if there were more.
[[nodiscard]] std::string shortened(std::string_view text, std::size_t most);

}  // namespace otherwords
