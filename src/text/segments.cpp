#include "text/segments.h"

#include <unicode/brkiter.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>

#include "text/characters.h"

namespace otherwords {
namespace {

using MakeIterator = icu::BreakIterator* (*)(const icu::Locale&, UErrorCode&);

std::unique_ptr<icu::BreakIterator> make_breaks(MakeIterator make) {
  UErrorCode status = U_ZERO_ERROR;
  // The root locale, so that results do not depend on the user's.
  std::unique_ptr<icu::BreakIterator> breaks(make(icu::Locale::getRoot(), status));
  if (U_FAILURE(status) != 0) throw std::runtime_error(u_errorName(status));
  return breaks;
}

void set_text(icu::BreakIterator& breaks, std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is given.
  const icu::LocalUTextPointer view(utext_openUTF8(nullptr, text.data(), std::ssize(text), &status));
  breaks.setText(view.getAlias(), status);
  if (U_FAILURE(status) != 0) throw std::runtime_error(u_errorName(status));
}

// Calls visit(range, the rule that ended it) for each segment.
template <typename Visit>
void for_each_segment(std::string_view text, MakeIterator make, Visit visit) {
  const std::unique_ptr<icu::BreakIterator> breaks = make_breaks(make);
  set_text(*breaks, text);
  for (int begin = breaks->first(), end = breaks->next(); end != icu::BreakIterator::DONE;
       begin = end, end = breaks->next()) {
    visit(ByteRange{static_cast<std::size_t>(begin), static_cast<std::size_t>(end)}, breaks->getRuleStatus());
  }
}

// ICU 72 alone takes @ for a letter, and results should not depend on the build.
std::string without_at_signs(std::string text) {
  std::ranges::replace(text, '@', '#');
  return text;
}

std::vector<ByteRange> between_spaces(std::string_view text, const ByteRange& within) {
  std::vector<ByteRange> runs;
  for (std::size_t offset = within.begin; offset < within.end;) {
    const std::size_t begin = offset;
    while (offset < within.end && text[offset] > ' ' && text[offset] < '\x7F') ++offset;
    if (offset == begin && u_isUWhiteSpace(next_character(text, offset)) != 0) continue;
    if (runs.empty() || runs.back().end != begin) runs.push_back({begin, begin});
    runs.back().end = offset;
  }
  return runs;
}

// The same length, with spaces for each line break that has text on both sides.
std::string unwrapped(std::string_view text) {
  std::string joined(text);
  const std::vector<ByteRange> runs = between_spaces(text, {0, text.size()});
  for (std::size_t i = 1; i < runs.size(); ++i) {
    const std::string_view gap = text.substr(runs[i - 1].end, runs[i].begin - runs[i - 1].end);
    if (gap.find('\n') == gap.rfind('\n')) joined.replace(runs[i - 1].end, gap.size(), gap.size(), ' ');
  }
  return joined;
}

}  // namespace

std::vector<ByteRange> find_words(std::string_view text, WordRule rule) {
  if (rule == WordRule::whitespace) return between_spaces(text, {0, text.size()});
  std::vector<ByteRange> words;
  for_each_segment(without_at_signs(std::string(text)), icu::BreakIterator::createWordInstance,
                   [&](const ByteRange& range, int kind) {
                     if (kind >= UBRK_WORD_NONE_LIMIT) words.push_back(range);
                   });
  return words;
}

std::vector<ByteRange> find_sentences(std::string_view text) {
  std::vector<ByteRange> sentences;
  for_each_segment(unwrapped(text), icu::BreakIterator::createSentenceInstance,
                   [&](const ByteRange& range, int) {
                     const std::vector<ByteRange> runs = between_spaces(text, range);
                     if (!runs.empty()) sentences.push_back({runs.front().begin, runs.back().end});
                   });
  return sentences;
}

bool begins_with_space(std::string_view text) {
  std::size_t offset = 0;
  return !text.empty() && u_isUWhiteSpace(next_character(text, offset)) != 0;
}

bool lacks_space(std::string_view before, std::string_view after) {
  if (before.empty() || after.empty()) return false;
  UChar32 last = 0;
  for (std::size_t offset = 0; offset < before.size();) last = next_character(before, offset);
  std::size_t offset = 0;
  const UChar32 first = next_character(after, offset);
  const auto takes_no_space = [](UChar32 character) {
    const int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
    return u_isUWhiteSpace(character) != 0 || is_unspaced(character) ||
           (u_ispunct(character) != 0 && (width == U_EA_WIDE || width == U_EA_FULLWIDTH));
  };
  const bool closes =
      u_charType(first) == U_END_PUNCTUATION ||
      std::u32string_view(U".,;:!?…”’").find(static_cast<char32_t>(first)) != std::u32string_view::npos;
  const bool opens = u_charType(last) == U_START_PUNCTUATION || last == U'“';
  return !takes_no_space(last) && !takes_no_space(first) && !closes && !opens;
}

std::string_view ending_of(std::string_view word) {
  std::string_view ending;
  for (std::size_t offset = 0; offset < word.size();) {
    const UChar32 character = next_character(word, offset);
    switch (u_getIntPropertyValue(character, UCHAR_WORD_BREAK)) {
      case U_WB_EXTEND:
      case U_WB_FORMAT:
      case U_WB_ZWJ:
        break;
      case U_WB_ALETTER:
        ending = ublock_getCode(character) == UBLOCK_HANGUL_SYLLABLES ? "가" : "a";
        break;
      case U_WB_HEBREW_LETTER:
        ending = "א";
        break;
      case U_WB_NUMERIC:
        ending = "1";
        break;
      default:
        ending = "";
    }
  }
  return ending;
}

WordEnd judge_word_end(std::string_view ending, std::string_view following) {
  thread_local const std::unique_ptr<icu::BreakIterator> breaks =
      make_breaks(icu::BreakIterator::createWordInstance);
  const auto breaks_before = [&](const std::string& rest) {
    const std::string text = without_at_signs(std::string(ending) + rest);
    set_text(*breaks, text);
    return breaks->isBoundary(static_cast<int>(ending.size())) != 0;
  };
  auto whole_bytes = static_cast<int>(following.size());
  U8_TRUNCATE_IF_INCOMPLETE(following, 0, whole_bytes);
  const std::string whole(following.substr(0, whole_bytes));
  const bool is_over = breaks_before(whole);
  // The rules look one character ahead, and only for another like the word's last.
  if (!whole.empty() && breaks_before(whole + std::string(ending)) == is_over) return {.is_over = is_over};
  // Filled up with this byte, it is a character of its block's usual kind.
  std::string finished(following);
  if (whole.size() < following.size())
    finished.resize(whole.size() + U8_COUNT_TRAIL_BYTES(following[whole.size()]) + 1, '\xA0');
  return {.is_over = breaks_before(finished), .is_final = false};
}

}  // namespace otherwords
