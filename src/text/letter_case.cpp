#include "text/letter_case.h"

#include <unicode/locid.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

namespace otherwords {

std::string in_lower_case(std::string_view text) {
  std::string result;
  return icu::UnicodeString::fromUTF8(text).toLower(icu::Locale::getRoot()).toUTF8String(result);
}

std::string capitalized(std::string_view text) {
  icu::UnicodeString letters = icu::UnicodeString::fromUTF8(text);
  if (letters.length() > 0) letters.replace(0, letters.moveIndex32(0, 1), u_totitle(letters.char32At(0)));
  std::string result;
  return letters.toUTF8String(result);
}

}  // namespace otherwords
