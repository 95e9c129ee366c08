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
    std::size_t outputs = 0;
  };

  std::map<std::string_view, Use> uses;
  bool is_whole = true;  // Every output has one.
  bool is_one_question = true;

  void add(std::string_view key, const SampleCondition& condition, const Output& output) {
    is_whole = is_whole && !key.empty();
    Use& use = uses.try_emplace(key, &condition, output.target).first->second;
    use.is_shared = use.is_shared || (use.condition != &condition && !key.empty());
    ++use.outputs;
    is_one_question =
        is_one_question && (use.target.empty() || output.target.empty() || use.target == output.target);
  }

  // The outputs whose key several conditions have.
  [[nodiscard]] std::size_t paired() const {
    std::size_t count = 0;
    for (const auto& [key, use] : uses) count += use.is_shared ? use.outputs : 0;
    return count;
  }
};

// A prompt that is an item is no factor.
void describe_output(const SampleCondition& condition, const Output& output, bool has_items,
                     StudyRows& rows) {
  const std::string_view prompt = prompt_of(condition, output);
  rows.begin_row(prompt.empty() ? output.text : prompt);
  for (const auto& [name, value] : condition.values) {
    const bool is_prompt = has_items && value == prompt && !value.empty();
    rows.set(name, value, is_prompt ? ColumnKind::data : ColumnKind::placeholder);
  }
  for (const auto& [name, value] : output.values)
    if (std::ranges::count(condition.values, name, &NamedTexts::value_type::first) == 0)
      rows.set(name, value);
  for (const auto& [name, value] : condition.levels) rows.set(name, value, ColumnKind::setting);
}

}  // namespace

DescribeRow describe_imports(std::span<const SampleCondition> conditions, std::vector<std::string>& notes) {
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
      ids.is_whole && (!prompts.is_whole || (ids.is_one_question && ids.paired() > 2 * prompts.paired()));
  const bool has_items =
      by_ids || (prompts.is_whole && (prompts.paired() > 0 || targets.size() > 1 ||
                                      prompts.uses.size() > few_levels || prompts.uses.size() == outputs));
  if (by_ids && prompts.is_whole)
    notes.emplace_back(
        "The prompts differ between the conditions, so outputs are paired by their ids; check that an id is "
        "the same question in each.");
  return [=](const Member& source, StudyRows& rows) {
    const SampleCondition& condition = conditions[source.condition];
    const Output& output = condition.outputs[*source.output];
    // Our own samples have the rows that they were made from.
    if (condition.settings) return begin_study_row(rows, condition, condition.prompt);
    describe_output(condition, output, has_items, rows);
    if (has_items)
      rows.set(by_ids ? "item" : "prompt", by_ids ? output.item : prompt_of(condition, output),
               ColumnKind::item);
  };
}

}  // namespace otherwords
