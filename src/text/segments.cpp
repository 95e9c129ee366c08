#include "text/segments.h"

#include <unicode/brkiter.h>

#include <memory>
#include <stdexcept>
#include <string>

#include "text/characters.h"

namespace otherwords {
namespace {

using MakeIterator = icu::BreakIterator* (*)(const icu::Locale&, UErrorCode&);

// Calls visit(range, the rule that ended it) for each segment.
template <typename Visit>
void for_each_segment(std::string_view text, MakeIterator make, Visit visit) {
  UErrorCode status = U_ZERO_ERROR;
  // The root locale, so that results do not depend on the user's.
  const std::unique_ptr<icu::BreakIterator> breaks(make(icu::Locale::getRoot(), status));
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is given.
  const icu::LocalUTextPointer view(utext_openUTF8(nullptr, text.data(), std::ssize(text), &status));
  if (U_FAILURE(status) != 0) throw std::runtime_error(u_errorName(status));
  breaks->setText(view.getAlias(), status);
  for (int begin = breaks->first(), end = breaks->next(); end != icu::BreakIterator::DONE;
       begin = end, end = breaks->next()) {
    visit(ByteRange{static_cast<std::size_t>(begin), static_cast<std::size_t>(end)}, breaks->getRuleStatus());
  }
}

std::vector<ByteRange> between_spaces(std::string_view text, const ByteRange& within) {
  std::vector<ByteRange> runs;
  for (std::size_t offset = within.begin; offset < within.end;) {
    const std::size_t begin = offset;
    if (u_isUWhiteSpace(next_character(text, offset)) != 0) continue;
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
  for_each_segment(text, icu::BreakIterator::createWordInstance, [&](const ByteRange& range, int kind) {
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

bool ends_a_word(std::string_view following, WordRule rule) {
  std::size_t offset = 0;
  const UChar32 first = following.empty() ? -1 : next_character(following, offset);
  if (first < 0) return false;
  if (rule == WordRule::whitespace) return u_isUWhiteSpace(first) != 0;
  return !is_word_character(first);
}

}  // namespace otherwords
