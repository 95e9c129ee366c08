#include <algorithm>
#include <map>
#include <set>

#include "samples/outline/make_outline.h"
#include "samples/statistics/comparisons.h"

namespace otherwords {
namespace {

// The strata of a pair of conditions, with only the outputs that the outline read.
class PassagePair {
 public:
  PassagePair(std::span<const SampleCondition> conditions, int a, int b,
              const std::set<std::pair<int, int>>& read)
      : a_(a) {
    for (const Stratum& stratum : find_strata(conditions[a], conditions[b])) {
      const auto count = [&](int condition, std::span<const int> outputs) {
        int size = 0;
        for (const int output : outputs) {
          if (!read.contains({condition, output})) continue;
          stratum_of_[{condition, output}] = blank_.size();
          ++size;
        }
        return size;
      };
      blank_.push_back({.size_a = count(a, stratum.a), .size_b = count(b, stratum.b)});
    }
  }

  // Only those in which it occurs, since the others say nothing.
  [[nodiscard]] std::vector<TwoSamples> tables_of(const std::set<std::pair<int, int>>& having) const {
    std::map<std::size_t, TwoSamples> tables;
    for (const auto& output : having) {
      const auto stratum = stratum_of_.find(output);
      if (stratum == stratum_of_.end()) continue;
      TwoSamples& table = tables.try_emplace(stratum->second, blank_[stratum->second]).first->second;
      ++(output.first == a_ ? table.hits_a : table.hits_b);
    }
    std::vector<TwoSamples> found(tables.size());
    std::ranges::transform(tables, found.begin(), [](const auto& each) { return each.second; });
    return found;
  }

 private:
  int a_;
  std::vector<TwoSamples> blank_;
  std::map<std::pair<int, int>, std::size_t> stratum_of_;
};

// Each test is of a passage, with the condition in which it is commoner.
void mark_discoveries(std::span<const std::pair<RecurringPassage*, int>> tests,
                      const std::vector<double>& p_values) {
  for (std::size_t i = 0; const double adjusted : benjamini_hochberg(p_values)) {
    const auto [passage, commoner] = tests[i++];
    if (passage->p_adjusted && *passage->p_adjusted <= adjusted) continue;
    passage->p_adjusted = adjusted;
    if (adjusted <= false_discovery_rate) passage->commoner_in = commoner;
  }
}

}  // namespace

void compare_passages(std::span<const SampleCondition> conditions, Outline& outline, const Monitor& monitor) {
  std::set<std::pair<int, int>> read;
  for (const auto& each : outline.outputs) read.emplace(each.condition, each.output);
  std::vector<std::set<std::pair<int, int>>> having(outline.passages.size());
  for (std::size_t i = 0; i < having.size(); ++i) {
    for (const OutputSpan& each : outline.passages[i].members) having[i].emplace(each.condition, each.output);
  }
  std::vector<std::pair<RecurringPassage*, int>> tests;
  std::vector<double> p_values;
  std::map<std::vector<TwoSamples>, double> known;
  for (int a = 0; a < std::ssize(conditions); ++a) {
    for (int b = a + 1; b < std::ssize(conditions); ++b) {
      monitor.throw_if_stopped();
      if (outline.sizes[a] == 0 || outline.sizes[b] == 0) continue;
      const PassagePair pair(conditions, a, b, read);
      for (std::size_t i = 0; i < having.size(); ++i) {
        RecurringPassage& passage = outline.passages[i];
        if (passage.counts[a] + passage.counts[b] < fewest_tested_hits) continue;
        const std::vector<TwoSamples> tables = pair.tables_of(having[i]);
        const auto [result, is_new] = known.try_emplace(tables);
        if (is_new) result->second = exact_test(tables);
        const auto [share_a, share_b] = common_shares(tables);
        tests.emplace_back(&passage, share_a > share_b ? a : b);
        p_values.push_back(result->second);
      }
    }
  }
  mark_discoveries(tests, p_values);
}

}  // namespace otherwords
