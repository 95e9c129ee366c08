#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "answers/document.h"
#include "text/word_list.h"

// What it takes for a text to contain an answer.
namespace otherwords {

// A model's tokens by their bytes. Making it reads the whole vocabulary.
class TokenSpellings {
 public:
  TokenSpellings(const Tokenizer& tokenizer, int vocabulary_size);

  // A few of the ways to write the text in the fewest tokens.
  [[nodiscard]] std::vector<std::vector<TokenId>> shortest_ways(const std::string& text) const;
  [[nodiscard]] std::optional<TokenId> find(const std::string& bytes) const;

 private:
  std::unordered_map<std::string, TokenId> ids_;
};

// One way to write an answer in the middle of a text.
struct SpelledForm {
  std::string text;  // With any space before it.
  std::vector<TokenId> ids;
  std::string_view ending;  // Empty unless its word must be shown to be over.
};

class SoughtAnswer {
 public:
  explicit SoughtAnswer(const Answer& answer);

  // Whether it has one of the answer's forms as whole words, or as a possessive, from the byte `from` on.
  [[nodiscard]] bool is_in(std::string_view bytes, std::size_t from) const;

  [[nodiscard]] std::vector<SpelledForm> spell(const Tokenizer& tokenizer,
                                               const TokenSpellings& spellings) const;

 private:
  std::vector<std::string> words_;
  std::shared_ptr<const WordList> list_;
  ListMatcher matcher_;
};

}  // namespace otherwords
