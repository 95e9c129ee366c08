#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "samples/document.h"

namespace otherwords {

struct Word {
  int key = 0;
  std::string_view text;  // Without the punctuation around it, or a final 's.
  bool joined = false;    // Whether only spaces or a hyphen part it from the word before.
  bool opens_sentence = false;
};
using Words = std::vector<Word>;

// Numbers words by their matching keys, less a final 's.
class Vocabulary {
 public:
  // It points into the text. Punctuation that stands alone is no word, nor is an end-of-text marker.
  [[nodiscard]] Words read(std::string_view text);

  [[nodiscard]] const std::string& key(int index) const { return keys_[index]; }
  [[nodiscard]] std::size_t size() const { return keys_.size(); }

 private:
  std::vector<std::string> keys_;
  std::unordered_map<std::string, int> by_key_;
  std::unordered_map<std::string, int> by_text_;
};

// Whether the median output has so many words that a word graph would show little of it.
[[nodiscard]] bool are_long(std::span<const SampleCondition> conditions);

// By condition, then output.
using OutputWords = std::vector<std::vector<Words>>;

[[nodiscard]] OutputWords read_outputs(std::span<const SampleCondition> conditions, Vocabulary& vocabulary);

// Leaves out the words of headings and of code.
void keep_prose(std::span<const SampleCondition> conditions, OutputWords& words);

// One for each pair of neighbours, with the start and the end as words, so that even an empty text has one.
[[nodiscard]] std::vector<std::uint64_t> bigrams_of(const Words& words);

}  // namespace otherwords
