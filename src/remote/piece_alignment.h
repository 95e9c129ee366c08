#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "remote/dialect.h"

namespace otherwords::remote {

// Whether a server's spelling of a token has lost a part of a character.
[[nodiscard]] bool is_lossy(std::string_view piece);

// Where each piece ends in the text, in bytes; nothing unless the pieces spell it. Of pieces that are lossy,
// the first gets all their characters. Those that come after the text end at its end.
[[nodiscard]] std::optional<std::vector<std::size_t>> align_pieces(std::span<const std::string> pieces,
                                                                   std::string_view text);

// The steps of an echo that belong to the text, with the text's own bytes. A server may put a start token
// before them, and a new token after them.
[[nodiscard]] std::optional<std::vector<WireStep>> steps_of_text(std::vector<WireStep> echo,
                                                                 std::string_view text);

}  // namespace otherwords::remote
