#include "text/visible.h"

#include <fmt/format.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>
#include <algorithm>
#include <cstdint>

#include "text/characters.h"

namespace otherwords {

namespace {

// Calls visit(character, its bytes). The character is negative for bytes that are not UTF-8.
template <typename Visit>
void for_each_character(std::string_view bytes, Visit visit) {
  for (std::size_t next = 0; next < bytes.size();) {
    const std::size_t start = next;
    const UChar32 character = next_character(bytes, next);
    visit(character, bytes.substr(start, next - start));
  }
}

bool is_in(UChar32 character, std::uint32_t categories) {
  return (U_GET_GC_MASK(character) & categories) != 0;
}

}  // namespace

std::string make_visible(std::string_view bytes) {
  std::string text;
  for_each_character(bytes, [&](UChar32 character, std::string_view own) {
    if (character < 0) {
      for (const char byte : own) text += fmt::format("<{:02X}>", static_cast<unsigned char>(byte));
    } else if (character == '\n') {
      text += "⏎";
    } else if (character == '\t') {
      text += "⇥";
    } else if (is_in(character, U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK) ||
               u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL) != 0) {
      text += fmt::format("<U+{:04X}>", character);
    } else {
      text += own;
    }
  });
  return text;
}

std::string make_edges_visible(std::string_view bytes) {
  const std::size_t first = std::min(bytes.find_first_not_of(' '), bytes.size());
  const std::size_t end = std::max(bytes.find_last_not_of(' ') + 1, first);
  return fmt::format("{:␣<{}}{}{:␣<{}}", "", first, make_visible(bytes.substr(first, end - first)), "",
                     bytes.size() - end);
}

int display_width(std::string_view text) {
  int width = 0;
  for_each_character(text, [&](UChar32 character, std::string_view) {
    if (is_in(character, U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) return;
    const int east_asian = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
    width += east_asian == U_EA_WIDE || east_asian == U_EA_FULLWIDTH ? 2 : 1;
  });
  return width;
}

bool starts_with_letter_or_digit(std::string_view text) {
  if (text.empty()) return false;
  std::size_t next = 0;
  const UChar32 character = next_character(text, next);
  return character >= 0 && u_isalnum(character) != 0;
}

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
