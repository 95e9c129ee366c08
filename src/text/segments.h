#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

// Words and sentences of valid UTF-8, in any script.
namespace otherwords {

struct ByteRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool operator==(const ByteRange&) const = default;
};

enum class WordRule : std::uint8_t {
  unicode,     // ICU's words, without punctuation.
  whitespace,  // Whatever lies between spaces.
};

[[nodiscard]] std::vector<ByteRange> find_words(std::string_view text, WordRule rule);

// Without the white space around them. A single line break does not end a sentence, since text is often
// wrapped.
[[nodiscard]] std::vector<ByteRange> find_sentences(std::string_view text);

// Whether a word is over when these bytes follow it. The start of an unfinished character never shows that.
[[nodiscard]] bool ends_a_word(std::string_view following, WordRule rule);

}  // namespace otherwords
