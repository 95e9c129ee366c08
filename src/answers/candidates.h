#pragma once

#include <span>
#include <string>
#include <vector>

#include "answers/document.h"
#include "answers/operation.h"
#include "request/run_context.h"
#include "text/word_list.h"

// The candidates of an answers request.
namespace otherwords {

// With `versus` last, unless it is among them. Empty if the request has none.
[[nodiscard]] std::vector<ListEntry> read_candidates(const AnswersRequest& request, RunContext& context);

// The name of the candidate that has one of the forms of `versus`.
[[nodiscard]] std::optional<std::string> find_versus(std::span<const ListEntry> candidates,
                                                     const std::string& versus);

// With a condition's values in their placeholders. An answer keeps its placeholder as its name, and so has
// the same name and place in every condition.
[[nodiscard]] std::vector<Answer> spell_candidates(std::span<const ListEntry> candidates,
                                                   const PlaceholderValues& values,
                                                   const AnswersRequest& request, RunContext& context);

// Refuses a prompt that marks another place for the candidates than its end.
void refuse_blank(const std::string& prompt);

}  // namespace otherwords
