#include "samples/import/grouping.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "tables/json_path.h"
#include "tables/table_cells.h"

namespace otherwords {
namespace {

// Several values, such as the turns of a chat, go on lines of their own.
std::string value_beside(const Json& record, const std::string& path, const PathMatch& output) {
  std::vector<std::string> texts;
  for (const PathMatch& match : follow_path(record, path, output)) {
    if (match.value != nullptr) texts.push_back(value_text(*match.value));
  }
  return fmt::to_string(fmt::join(texts, "\n"));
}

// OpenAI's replies say beside each choice why it ended. Their "stop" may mean either of ours.
std::optional<Finish> finish_beside(const Json& record, const PathMatch& output) {
  const Json& owner =
      output.items.empty() ? record : (*output.items.back().first)[output.items.back().second];
  const auto reason = owner.find(owner.contains("finish") ? "finish" : "finish_reason");
  return reason != owner.end() && *reason == "length" ? std::optional(Finish::length) : std::nullopt;
}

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

class Grouping {
 public:
  explicit Grouping(const ColumnRoles& roles) : roles_(&roles) {}

  void add(const Json& record, const PathMatch& match, std::optional<int> line) {
    PlaceholderValues values;
    for (const std::string& path : roles_->by) values.emplace_back(path, value_beside(record, path, match));
    const auto [place, is_new] = places_.emplace(values, conditions_.size());
    if (is_new) conditions_.emplace_back().values = values;
    for (const std::string& path : roles_->settings) {
      const std::string value = value_beside(record, path, match);
      if (first_settings_.emplace(std::pair(place->second, path), value).first->second != value)
        mixed_.insert(path);
    }
    conditions_[place->second].outputs.push_back(
        {.text = value_text(*match.value),
         .finish = finish_beside(record, match),
         .source_line = line,
         .prompt =
             roles_->prompt ? std::optional(value_beside(record, *roles_->prompt, match)) : std::nullopt});
  }

  std::vector<SampleCondition> finish(std::vector<std::string>& notes) && {
    for (const std::string& path : mixed_) {
      notes.push_back(
          fmt::format("A condition mixes several values of {}; to compare them, add that column with --by.",
                      cells::shown(path)));
    }
    note_near_values(conditions_, notes);
    std::ranges::for_each(conditions_, lift_prompt);
    return std::move(conditions_);
  }

 private:
  const ColumnRoles* roles_;
  std::vector<SampleCondition> conditions_;
  std::map<PlaceholderValues, std::size_t> places_;
  std::map<std::pair<std::size_t, std::string>, std::string> first_settings_;
  std::set<std::string> mixed_;
};

}  // namespace

std::vector<SampleCondition> group_records(const RecordSource& source, const ColumnRoles& roles,
                                           std::size_t most_outputs, std::vector<std::string>& notes) {
  Grouping grouping(roles);
  std::vector<int> lacking;
  std::vector<int> empty;
  std::size_t outputs = 0;
  for (std::size_t i = 0; i < source.count && outputs <= most_outputs; ++i) {
    const Json record = source.record(i);
    const int place = source.line(i).value_or(i + 1);
    for (const PathMatch& match : follow_path(record, roles.text)) {
      if (match.value == nullptr) {
        lacking.push_back(place);
        continue;
      }
      if (value_text(*match.value).empty()) empty.push_back(place);
      grouping.add(record, match, source.line(i));
      ++outputs;
    }
  }
  const std::string_view unit = source.line(0) ? "Line" : "Item";
  if (!lacking.empty()) {
    notes.push_back(cells::about_lines(
        lacking, fmt::format("lacks an output in {}, which was left out", cells::shown(roles.text)), unit));
  }
  if (!empty.empty()) notes.push_back(cells::about_lines(empty, "has an empty output, which was kept", unit));
  return std::move(grouping).finish(notes);
}

}  // namespace otherwords
