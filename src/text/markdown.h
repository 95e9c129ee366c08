#pragma once

#include <string_view>
#include <vector>

#include "core/record.h"
#include "text/segments.h"

// What models write: prose, often in Markdown, and sometimes with the token that ended it.
namespace otherwords {

NAMED_ENUM(SentenceForm, prose, heading, code)

struct MarkdownSentence {
  ByteRange range;
  SentenceForm form = SentenceForm::prose;
};

// A heading is one, without its marks, and so is all that a code fence holds. A list's bullets and numbers,
// rules, and an end-of-text marker are in none. Speech stays with the words that say who spoke.
[[nodiscard]] std::vector<MarkdownSentence> find_markdown_sentences(std::string_view text);

// Without the likes of <|endoftext|> and </s> at its end.
[[nodiscard]] std::string_view without_end_marker(std::string_view text);

}  // namespace otherwords
