#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/segments.h"

namespace otherwords {

// What stands between two spaces.
struct Chunk {
  ByteRange whole;
  ByteRange word;         // Without the punctuation around it.
  bool is_plain = false;  // Only letters, apostrophes and hyphens, and no part of code or an address.
  bool is_own = true;     // Otherwise it is only read, and another passage checks it.
  bool opens_sentence = false;
};

// A sentence, or a part of a long one, as the models read it. Its chunks' ranges are in its own text.
struct ProofPassage {
  std::size_t begin = 0;  // In the whole text, of which it has the same bytes but for white space.
  std::string text;
  std::vector<Chunk> chunks;

  [[nodiscard]] std::string_view at(ByteRange range) const {
    return std::string_view(text).substr(range.begin, range.end - range.begin);
  }
};

// Runs of lines that may hold sentences, and so no code. Text is often wrapped, so only a heading, a list's
// item or a blank line begins another.
[[nodiscard]] std::vector<ByteRange> find_paragraphs(std::string_view text);

// Unicode's rule ends a sentence after a title or an initial, and the name would then seem to open the next.
[[nodiscard]] std::vector<ByteRange> sentences_of(std::string_view paragraph);

// Without blocks of code. None has more than `most_words`, so that the work grows in step with the text.
[[nodiscard]] std::vector<ProofPassage> find_passages(std::string_view text, std::size_t most_words);

}  // namespace otherwords
