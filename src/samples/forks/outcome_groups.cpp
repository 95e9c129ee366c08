#include <algorithm>
#include <functional>
#include <map>

#include "samples/forks/find_forks.h"
#include "samples/study/outcomes.h"

namespace otherwords {
namespace {

constexpr const char* no_verdict = "(no verdict)";

// In the order of `labels`, without those that no output has.
void add_groups(std::span<const SampleCondition> conditions, OutcomeKind kind,
                std::span<const std::string> labels,
                const std::function<std::size_t(const Output&)>& group_of,
                std::vector<OutcomeGroup>& groups) {
  std::vector<OutcomeGroup> own;
  for (const std::string& label : labels) own.push_back({kind, label});
  for (const SampleCondition& condition : conditions) {
    std::vector<std::vector<int>> outputs(labels.size());
    for (int i = 0; const Output& output : condition.outputs) outputs[group_of(output)].push_back(i++);
    for (std::size_t i = 0; i < own.size(); ++i)
      own[i].shares.push_back(share_of(std::move(outputs[i]), static_cast<int>(condition.outputs.size())));
  }
  std::ranges::copy_if(own, std::back_inserter(groups), [](const OutcomeGroup& group) {
    return std::ranges::any_of(group.shares, [](const Share& share) { return !share.outputs.empty(); });
  });
}

}  // namespace

std::vector<OutcomeGroup> group_by_outcome(std::span<const SampleCondition> conditions) {
  constexpr std::size_t most_named = 5;
  std::map<std::string, std::pair<int, std::string>> tally;
  bool has_verdicts = false;
  bool are_verdicts = true;
  for (const SampleCondition& condition : conditions) {
    for (const Output& output : condition.outputs) {
      has_verdicts = has_verdicts || output.correct.has_value();
      if (!output.outcome) continue;
      ++tally.try_emplace(outcome_key(*output.outcome), 0, *output.outcome).first->second.first;
      are_verdicts = are_verdicts && output.target.empty() && verdict_in(*output.outcome) == output.correct;
    }
  }
  std::vector<OutcomeGroup> groups;
  // A column such as `refused` has verdicts that are not about being right, so those keep their own words.
  if (has_verdicts && (tally.empty() || !are_verdicts)) {
    add_groups(
        conditions, OutcomeKind::correct, std::vector<std::string>{"right", "wrong", no_outcome, no_verdict},
        [&](const Output& each) {
          if (each.correct != false) return each.correct ? 0 : 3;
          // A study counts these as wrong, but they would bury the few that say something wrong.
          return each.outcome || tally.empty() ? 1 : 2;
        },
        groups);
  }
  if (tally.empty()) return groups;
  std::vector<std::string> keys(tally.size());
  std::ranges::transform(tally, keys.begin(), [](const auto& entry) { return entry.first; });
  std::ranges::stable_sort(keys, std::greater(), [&](const std::string& key) { return tally[key].first; });
  keys.resize(std::min(keys.size(), most_named));
  std::vector<std::string> labels(keys.size());
  std::ranges::transform(keys, labels.begin(), [&](const std::string& key) { return tally[key].second; });
  labels.insert(labels.end(), {other_outcomes, no_outcome});
  const auto group_of = [&](const Output& each) -> std::size_t {
    return each.outcome ? std::ranges::find(keys, outcome_key(*each.outcome)) - keys.begin()
                        : keys.size() + 1;
  };
  add_groups(conditions, OutcomeKind::outcome, labels, group_of, groups);
  return groups;
}

bool is_remainder(const OutcomeGroup& group) {
  return group.label == other_outcomes || group.label == no_outcome || group.label == no_verdict;
}

}  // namespace otherwords
