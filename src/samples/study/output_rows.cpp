#include "samples/study/output_rows.h"

#include <algorithm>
#include <map>
#include <set>

#include "tables/table_cells.h"

namespace otherwords {
namespace {

std::string_view prompt_of(const SampleCondition& condition, const Output& output) {
  return output.prompt ? *output.prompt : condition.prompt;
}

// How well the outputs' prompts, or their ids, would serve as items.
struct ItemKeys {
  struct Use {
    const SampleCondition* condition = nullptr;
    std::string_view target;
    bool is_shared = false;
  };

  std::map<std::string_view, Use> uses;
  std::size_t shared = 0;  // By several conditions.
  bool is_whole = true;    // Every output has one.
  bool is_one_question = true;

  void add(std::string_view key, const SampleCondition& condition, const Output& output) {
    is_whole = is_whole && !key.empty();
    Use& use = uses.try_emplace(key, &condition, output.target).first->second;
    if (use.condition != &condition && !key.empty() && !std::exchange(use.is_shared, true)) ++shared;
    is_one_question =
        is_one_question && (use.target.empty() || output.target.empty() || use.target == output.target);
  }
};

}  // namespace

DescribeRow describe_imports(std::span<const SampleCondition> conditions) {
  ItemKeys prompts;
  ItemKeys ids;
  std::set<std::string_view> targets;
  std::size_t outputs = 0;
  for (const SampleCondition& condition : conditions) {
    for (const Output& output : condition.outputs) {
      prompts.add(prompt_of(condition, output), condition, output);
      ids.add(output.item, condition, output);
      targets.insert(output.target);
      ++outputs;
    }
  }
  // An id may be only a place in its file, and a prompt may be worded anew for each condition.
  const bool by_ids =
      ids.is_whole && (!prompts.is_whole || (ids.is_one_question && ids.shared > prompts.shared));
  const bool has_items =
      by_ids || (prompts.is_whole && (prompts.shared > 0 || targets.size() > 1 ||
                                      prompts.uses.size() > few_levels || prompts.uses.size() == outputs));
  return [=](const Member& source, StudyRows& rows) {
    const SampleCondition& condition = conditions[source.condition];
    const Output& output = condition.outputs[*source.output];
    const std::string_view prompt = prompt_of(condition, output);
    if (!condition.row.empty() || condition.settings) {
      begin_study_row(rows, condition, prompt);
      return;
    }
    rows.begin_row(prompt.empty() ? output.text : prompt);
    for (const auto& [name, value] : condition.values) {
      const bool is_prompt = has_items && value == prompt && !value.empty();
      rows.set(name, value, is_prompt ? ColumnKind::data : ColumnKind::placeholder);
    }
    for (const auto& [name, value] : output.values)
      if (std::ranges::count(condition.values, name, &NamedTexts::value_type::first) == 0)
        rows.set(name, value);
    for (const auto& [name, value] : condition.levels) rows.set(name, value, ColumnKind::setting);
    if (has_items) rows.set(by_ids ? "item" : "prompt", by_ids ? output.item : prompt, ColumnKind::item);
  };
}

}  // namespace otherwords
