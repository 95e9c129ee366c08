#pragma once

#include <optional>
#include <string>
#include <vector>

#include "answers/operation.h"
#include "request/conditions.h"
#include "text/segments.h"

// The words and sentences of all that a model reads, and that text with one of them changed.
namespace otherwords {

struct PromptPiece {
  PromptPart part = PromptPart::prompt;
  std::optional<int> turn;
  ByteRange range;
  ByteRange run;  // The text around it that no special token interrupts.
};

class EditablePrompt {
 public:
  // All three must outlive it.
  EditablePrompt(const AnswersCondition& condition, const PlannedCondition& planned,
                 const AnswersRequest& request);

  // In the order in which the model reads them. A long one is cut into parts.
  [[nodiscard]] std::vector<PromptPiece> sentences() const;
  [[nodiscard]] std::vector<PromptPiece> words_of(const PromptPiece& sentence) const;

  // Whether the answer follows it at once, or stands in it.
  [[nodiscard]] bool asks(const PromptPiece& sentence) const;

  [[nodiscard]] const std::string& text_around(const PromptPiece& piece) const;
  [[nodiscard]] std::string edited_text(const PromptPiece& piece, std::string_view replacement) const;
  [[nodiscard]] Prefix edited_prefix(const PromptPiece& piece, std::string_view replacement,
                                     RunContext& context) const;

 private:
  const AnswersCondition* condition_;
  const PlannedCondition* planned_;
  const AnswersRequest* request_;
  std::vector<PromptPiece> runs_;
  std::vector<std::size_t> token_ends_;  // In the prompt's bytes, if it was given as ids.
};

// The words that a masked model would write in a word's place, the likeliest first.
[[nodiscard]] std::vector<std::vector<std::string>> find_alternatives(const EditablePrompt& prompt,
                                                                      std::span<const PromptPiece> words,
                                                                      std::size_t most,
                                                                      const std::string& model,
                                                                      RunContext& context);

}  // namespace otherwords
