#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/language_model.h"
#include "core/tokenizer.h"

// The probability that a word is over, by the rule that finds the words of a text.
namespace otherwords {

// Sets of a model's tokens, by what they show. Making it reads the whole vocabulary.
class WordEndSets {
 public:
  using Set = std::shared_ptr<const TokenSet>;

  WordEndSets(const Tokenizer& tokenizer, const ModelInfo& model);

  [[nodiscard]] const Set& text_ends() const { return text_ends_; }
  [[nodiscard]] const Set& spaces() const { return spaces_; }
  // The tokens after which a word with this ending is over, if the bytes `between` came first.
  [[nodiscard]] Set word_ends(std::string_view ending, const std::string& between);
  // Only those after which nothing can change that.
  [[nodiscard]] Set sure_word_ends(std::string_view ending);

 private:
  [[nodiscard]] Set find_word_ends(std::string_view ending, const std::string& between, bool must_be_final);

  std::vector<std::string> bytes_;  // Empty for a special token.
  std::map<std::string, std::vector<TokenId>> by_first_character_;
  Set text_ends_;
  Set spaces_;
  std::map<std::string, Set> word_ends_;
};

// Asks a model whether words are over. After an apostrophe, a comma or a full stop, and within a character,
// that takes a look at the next token too.
class WordEndWeigher {
 public:
  // Only so many of the likeliest tokens are looked past. Any other counts as if the text stopped with it.
  static constexpr int tokens_considered = 20;

  struct Question {
    std::vector<TokenId> ids;  // Up to the word's last token.
    std::string_view ending;
    Prediction after;  // Made with `options`.
    double least = 0;  // A less likely continuation is not looked past.
  };

  struct Weight {
    double probability = 0;
    std::map<TokenId, double> through;  // The part of it that begins with each token that was looked past.
  };

  // `endings` are those of all the words that will be asked about. `sets` is null for a model that shows only
  // its likeliest tokens, and those then stand for the rest.
  WordEndWeigher(LanguageModel& model, WordEndSets* sets, std::span<const std::string_view> endings);

  // For the predictions that follow words.
  [[nodiscard]] const PredictionOptions& options() const { return options_; }

  // The probability without looking past any token.
  [[nodiscard]] double first_weight(std::string_view ending, const Prediction& after) const;

  // Whether `weigh` would look past some token.
  [[nodiscard]] static bool needs_model(std::string_view ending, const Prediction& after, double least);

  [[nodiscard]] std::vector<Weight> weigh(std::span<const Question> questions, const Monitor& monitor);

 private:
  [[nodiscard]] double share_over(std::string_view ending, const std::string& between,
                                  const Prediction& after) const;

  LanguageModel* model_;
  WordEndSets* sets_;
  PredictionOptions options_;
  std::map<std::string_view, std::size_t> mass_indices_;
};

}  // namespace otherwords
