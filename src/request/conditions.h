#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/prefix.h"
#include "engine/model_plan.h"
#include "request/document.h"
#include "request/limits.h"
#include "request/prompt_encoding.h"
#include "request/prompt_options.h"
#include "request/run_context.h"

// From a request's prompts, placeholders and models to the conditions that it compares.
namespace otherwords {

struct PlannedCondition {
  Condition condition;
  Prefix prefix;
  std::string model_name;  // As the request gives it.
  std::shared_ptr<const ModelPlan> model;
  std::size_t setting = 0;
  std::shared_ptr<const ChatFrame> frame_pattern;  // Before its placeholders were filled.
};

// What an operation adds to its request's prompts.
struct Planning {
  std::vector<std::string> settings{""};  // Labels what else it compares, such as "20 tokens".
  std::string context;                    // The model reads it too, and it may have placeholders.
  std::string candidates;                 // So may these, and the operation checks them.
  std::size_t most_conditions = limits::study_conditions;
  bool writes_forced =
      false;             // Tokens that a decoder must begin with count as new ones, as in `transformers`.
  std::string own_mark;  // A name such as BLANK, which the operation reads itself unless it has values.
  // For a prompt that the model does not simply continue. Gives nothing for the others.
  std::function<std::optional<EncodedPrompt>(const PlannedCondition&)> encode_otherwise;
};

// Every combination of prompt, values, system message, conversation, model and setting, the last changing
// fastest. Downloads no weights.
[[nodiscard]] std::vector<PlannedCondition> plan_conditions(const Prompts& request, const Planning& planning,
                                                            RunContext& context);

// The same for any texts, but not yet tokenized.
[[nodiscard]] std::vector<PlannedCondition> combine_conditions(std::span<const std::string> texts,
                                                               const PromptOptions& request,
                                                               const Planning& planning, RunContext& context);

// The same for no text, with the placeholders of the chat's frame as they stand.
[[nodiscard]] std::vector<PlannedCondition> plan_readers(const PromptOptions& request, RunContext& context);

void warn_of_unfilled(const std::string& text, const PlaceholderValues& values, RunContext& context);

// What the page's form needs of a table of values.
struct ValueTableNames {
  std::vector<std::string> columns;
  std::vector<std::string> placeholders;
  std::size_t row_count = 0;

  void visit_fields(FieldVisitor& field) {
    field("columns", columns);
    field("placeholders", placeholders, "Every name that a column fills.");
    field("row_count", row_count);
  }
};

[[nodiscard]] ValueTableNames value_table_names(const std::string& content);

void warn_of_mixed_chat(std::span<const PlannedCondition> planned, RunContext& context);

// Refuses a prompt that leaves the model no room for this many new tokens.
void require_room(const PlannedCondition& planned, int length);

// The conditions' indices, one list for each model in order of first use.
[[nodiscard]] std::vector<std::vector<std::size_t>> group_by_model(
    std::span<const PlannedCondition> conditions);

}  // namespace otherwords
