#include "samples/import/grouping.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "request/limits.h"
#include "study/design.h"
#include "tables/table_cells.h"

namespace otherwords {
namespace {

// A prompt that all of a condition's outputs have is the condition's.
void lift_prompt(SampleCondition& condition) {
  const std::optional<std::string> first = condition.outputs.front().prompt;
  if (std::ranges::count(condition.outputs, first, &Output::prompt) < std::ssize(condition.outputs)) return;
  condition.prompt = first.value_or("");
  for (Output& output : condition.outputs) output.prompt.reset();
}

// A stray space or capital splits a condition in two. It may be meant, since a model would notice it.
void note_near_values(std::span<const SampleCondition> conditions, std::vector<std::string>& notes) {
  std::map<std::pair<std::string_view, std::string>, std::string_view> first_spellings;
  std::set<std::string_view> noted;
  for (const SampleCondition& condition : conditions) {
    for (const auto& [path, value] : condition.values) {
      const std::string_view first =
          first_spellings.try_emplace({path, cells::folded(value)}, value).first->second;
      if (first == value || !noted.insert(path).second) continue;
      notes.push_back(fmt::format(
          "Values of {} such as {} and {} differ only in letter case or in the space around them, and are "
          "separate conditions; to pool them, spell them alike.",
          cells::shown(path), cells::shown(first), cells::shown(value)));
    }
  }
}

std::string_view setting_of(const FileOutputs::Entry& entry, std::string_view name) {
  const auto found = std::ranges::find(entry.settings, name, &NamedTexts::value_type::first);
  return found == entry.settings.end() ? std::string_view() : found->second;
}

// With the number of values that each has, in order of first appearance.
std::vector<std::pair<std::string, std::size_t>> settings_of(const FileOutputs& file) {
  std::vector<std::pair<std::string, std::size_t>> settings;
  for (const FileOutputs::Entry& entry : file.entries) {
    for (const auto& [name, value] : entry.settings)
      if (std::ranges::count(settings, name, [](const auto& each) { return each.first; }) == 0)
        settings.emplace_back(name, 0);
  }
  for (auto& [name, count] : settings) {
    std::set<std::string_view> values;
    for (const FileOutputs::Entry& entry : file.entries) values.insert(setting_of(entry, name));
    count = values.size();
  }
  return settings;
}

bool is_part_of_prompt(std::string_view setting) {
  return setting == "system" || setting == "template" || setting == "turn";
}

bool has_prompts(const FileOutputs& file) {
  return std::ranges::any_of(file.entries,
                             [](const FileOutputs::Entry& entry) { return entry.output.prompt.has_value(); });
}

// A setting with very many values, such as a system message for each question, is no factor of a design.
std::vector<std::string> factors_in(const FileOutputs& file, bool parts_prompts) {
  constexpr std::size_t most_systems = 6;
  std::vector<std::string> factors;
  for (const auto& [name, count] : settings_of(file)) {
    const bool is_implied = parts_prompts && is_part_of_prompt(name) && has_prompts(file);
    const bool is_design = count <= (name == "system" ? most_systems : limits::conditions) || name == "model";
    if (count > 1 && is_design && !is_implied) factors.push_back(name);
  }
  return factors;
}

PlaceholderValues values_by(const FileOutputs::Entry& entry, std::span<const std::string> factors) {
  PlaceholderValues values;
  for (const std::string& name : factors) values.emplace_back(name, setting_of(entry, name));
  return values;
}

}  // namespace

std::optional<int> count_items(std::span<const FileOutputs> files) {
  constexpr std::size_t enough_outputs = 5;  // Of a prompt, to compare it with another.
  std::set<std::string_view> prompts;
  std::size_t conditions = 0;
  std::size_t outputs = 0;
  for (const FileOutputs& file : files) {
    if (file.is_grouped_by_user || !has_prompts(file)) continue;
    const std::vector<std::string> factors = factors_in(file, true);
    std::set<std::pair<std::string_view, PlaceholderValues>> own;
    for (const FileOutputs::Entry& entry : file.entries) {
      const std::string_view prompt = entry.output.prompt ? *entry.output.prompt : std::string_view();
      prompts.insert(prompt);
      if (own.size() <= limits::conditions) own.emplace(prompt, values_by(entry, factors));
    }
    conditions += own.size();
    outputs += file.entries.size();
  }
  const bool are_many = conditions > limits::conditions ||
                        (prompts.size() > few_levels && outputs < enough_outputs * conditions);
  return are_many && prompts.size() > 1 ? std::optional(static_cast<int>(prompts.size())) : std::nullopt;
}

std::vector<SampleCondition> group_outputs(FileOutputs& file, bool parts_prompts,
                                           std::vector<std::string>& notes) {
  const bool by_prompt = parts_prompts && !file.is_grouped_by_user && has_prompts(file);
  const std::vector<std::string> factors =
      file.is_grouped_by_user ? std::vector<std::string>() : factors_in(file, parts_prompts);
  if (by_prompt) file.summary.by.push_back(file.prompt_name);
  file.summary.by.insert(file.summary.by.end(), factors.begin(), factors.end());

  std::vector<SampleCondition> conditions;
  std::vector<const FileOutputs::Entry*> firsts;
  std::map<PlaceholderValues, std::size_t> places;
  std::set<std::string> mixed;
  for (FileOutputs::Entry& entry : file.entries) {
    PlaceholderValues values = file.is_grouped_by_user ? std::move(entry.values) : values_by(entry, factors);
    if (by_prompt) values.emplace(values.begin(), file.prompt_name, entry.output.prompt.value_or(""));
    const auto [place, is_new] = places.emplace(values, conditions.size());
    if (is_new) {
      conditions.emplace_back().values = values;
      firsts.push_back(&entry);
    }
    for (const auto& [name, value] : entry.settings)
      if (name != "system" && setting_of(*firsts[place->second], name) != value) mixed.insert(name);
    conditions[place->second].outputs.push_back(std::move(entry.output));
  }
  for (const std::string& name : mixed)
    notes.push_back(
        fmt::format("A condition mixes several values of {}; to compare them, add that column with --by.",
                    cells::shown(name)));
  note_near_values(conditions, notes);
  std::ranges::for_each(conditions, lift_prompt);

  // A log's model and sampler are worth knowing even where they do not differ.
  for (std::size_t i = 0; file.summary.column.empty() && i < conditions.size(); ++i) {
    for (const auto& [name, value] : firsts[i]->settings) {
      if (!is_part_of_prompt(name) && !mixed.contains(name) && std::ranges::count(file.summary.by, name) == 0)
        conditions[i].values.emplace_back(name, value);
    }
  }
  file.entries = {};
  return conditions;
}

}  // namespace otherwords
