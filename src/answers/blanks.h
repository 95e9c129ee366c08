#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "answers/operation.h"
#include "request/conditions.h"
#include "text/word_list.h"

// Candidates in the middle of a prompt, where the text after them counts too.
namespace otherwords {

inline constexpr const char* blank_name = "BLANK";

// In a chat the user's turn may well ask about a blank, so there it is only text.
[[nodiscard]] bool has_blank(const Condition& condition);

// What stands for the prompt's tokens: for a causal model those before the blank, and for a masked one the
// text with its mask. Nothing if the prompt has no blank.
[[nodiscard]] std::optional<EncodedPrompt> encode_blank(const PlannedCondition& planned,
                                                        const AnswersRequest& request, RunContext& context);

// The likeliest words for each condition's blank. Refuses a condition that has none.
[[nodiscard]] std::vector<ListEntry> propose_for_blanks(std::span<const PlannedCondition> planned,
                                                        const AnswersRequest& request, RunContext& context);

// A prompt, which may be an edited one, with one form of an answer in its blank.
struct BlankFilling {
  const std::string* prompt = nullptr;
  AnswerForm* form = nullptr;
};

using FormsListener = std::function<void(std::size_t done)>;

// Gives each form its tokens and their log-probability.
void weigh_fillings(std::span<const BlankFilling> fillings, const PlannedCondition& planned,
                    TypedSpecials specials, RunContext& context, const FormsListener& on_forms);

// Keeps the forms that differ in the blank, and refuses those that do not fit. Loads no weights.
[[nodiscard]] std::vector<Answer> with_blank_tokens(std::vector<Answer> answers,
                                                    const PlannedCondition& planned, TypedSpecials specials);

// The condition with those answers weighed.
[[nodiscard]] AnswersCondition fill_blank(const PlannedCondition& planned, std::vector<Answer> answers,
                                          TypedSpecials specials, RunContext& context,
                                          const FormsListener& on_forms);

}  // namespace otherwords
