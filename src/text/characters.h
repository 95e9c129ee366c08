#pragma once

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <cstddef>
#include <string_view>

// For the sources of text/ alone, since it includes ICU.
namespace otherwords {

// Moves `offset` past one character. Negative for bytes that are not one.
inline UChar32 next_character(std::string_view text, std::size_t& offset) {
  UChar32 character = 0;
  U8_NEXT(text, offset, text.size(), character);
  return character;
}

inline bool is_word_character(UChar32 character) {
  return (U_GET_GC_MASK(character) & (U_GC_L_MASK | U_GC_N_MASK | U_GC_M_MASK)) != 0;
}

// Of a script that puts no spaces between words, such as Chinese, Japanese or Thai.
inline bool is_unspaced(UChar32 character) {
  const int breaking = u_getIntPropertyValue(character, UCHAR_LINE_BREAK);
  return is_word_character(character) && (breaking == U_LB_IDEOGRAPHIC || breaking == U_LB_COMPLEX_CONTEXT ||
                                          breaking == U_LB_CONDITIONAL_JAPANESE_STARTER);
}

}  // namespace otherwords
