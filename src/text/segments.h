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

[[nodiscard]] bool begins_with_space(std::string_view text);

// Whether a writer would put a space between these two. Nobody sees one at the edge of a field or a cell.
[[nodiscard]] bool lacks_space(std::string_view before, std::string_view after);

// A character that the `unicode` rule treats as it does the last one of `word`: a letter, a digit or the
// like. Empty if nothing can show that the word is over, as after punctuation or in a script without spaces.
[[nodiscard]] std::string_view ending_of(std::string_view word);

struct WordEnd {
  bool is_over = false;  // If the text stopped here. Of an unfinished character, the likelier reading.
  bool is_final = true;  // False if what follows can change that, as after "can'" or "1,".
};

// Whether, by the `unicode` rule, a word with this ending is over when these bytes follow it.
[[nodiscard]] WordEnd judge_word_end(std::string_view ending, std::string_view following);

}  // namespace otherwords
