#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/prefix.h"
#include "engine/model_plan.h"
#include "request/document.h"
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
};

// Every combination of prompt, values, model and setting, the last changing fastest. `settings` labels
// what else the operation compares, such as "20 tokens". Downloads no weights.
// `beside` is text outside the prompts that may have placeholders too.
[[nodiscard]] std::vector<PlannedCondition> plan_conditions(const Prompts& request,
                                                            std::span<const std::string> settings,
                                                            RunContext& context,
                                                            const std::string& beside = "");

// The same for any texts, but not yet tokenized. Reads only the request's `model` and `vary`.
[[nodiscard]] std::vector<PlannedCondition> combine_conditions(std::span<const std::string> texts,
                                                               const PromptOptions& request,
                                                               RunContext& context);

// What the page's form needs of a table of values.
struct ValueTableNames {
  std::vector<std::string> columns;
  std::vector<std::string> placeholders;

  void visit_fields(FieldVisitor& field) {
    field("columns", columns);
    field("placeholders", placeholders, "Every name that a column fills.");
  }
};

[[nodiscard]] ValueTableNames value_table_names(const std::string& content);

[[nodiscard]] std::string label_for(std::string_view text);

// Labels each by what sets it apart: its prompt or values, its model, and those of its `settings` that
// differ.
void label_conditions(std::span<PlannedCondition> planned,
                      std::span<const std::vector<std::string>> settings);

void warn_of_mixed_chat(std::span<const PlannedCondition> planned, RunContext& context);

// Refuses a prompt that leaves the model no room for this many new tokens.
void require_room(const PlannedCondition& planned, int length);

// The conditions' indices, one list for each model in order of first use.
[[nodiscard]] std::vector<std::vector<std::size_t>> group_by_model(
    std::span<const PlannedCondition> conditions);

}  // namespace otherwords
