#include "text/lookalikes.h"

#include <unicode/normalizer2.h>

#include "text/characters.h"

namespace otherwords {

std::optional<std::string_view> find_lookalike(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2& normalizer = *icu::Normalizer2::getNFCInstance(status);
  UChar32 previous = ' ';
  for (std::size_t offset = 0; offset < text.size();) {
    const UChar32 character = next_character(text, offset);
    if (character == U'\u00A0' || character == U'\u202F') return "a no-break space";
    if (character == U'\u200B' || character == U'\uFEFF') return "a zero-width space";
    if (character == U'\u00AD') return "a soft hyphen";
    if (character > 0x7F && normalizer.composePair(previous, character) >= 0)
      return "a letter stored in parts (such as e and its accent)";
    previous = character;
  }
  return std::nullopt;
}

}  // namespace otherwords
