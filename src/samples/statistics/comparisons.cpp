#include "samples/statistics/comparisons.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>

#include "core/utf8.h"
#include "study/inference.h"

namespace otherwords {
namespace {

constexpr float meaning_in_tests = 0.5;
constexpr double significance = 0.05;
constexpr std::size_t most_conditions_for_holm = 12;

// The work grows with the pairs and with the square of this, and is kept to some seconds.
std::size_t most_tested_outputs(std::size_t pairs) {
  return std::min(1000.0, 2400 / std::sqrt(static_cast<double>(pairs)));
}

struct Pair {
  std::vector<std::string> texts;
  StratumSizes sizes;
};

Pair gather_pair(std::span<const SampleCondition> conditions, std::span<const std::vector<int>> samples,
                 std::size_t most, std::uint64_t seed, Comparison& comparison) {
  const SampleCondition& first = conditions[comparison.a];
  const SampleCondition& second = conditions[comparison.b];
  std::vector<Stratum> strata = find_strata(first, second);
  const bool is_paired = strata.size() > 1;
  strata = is_paired ? sample_strata(std::move(strata), first, second, most, seed)
                     : std::vector{Stratum{samples[comparison.a], samples[comparison.b]}};
  const auto texts_of = [](const SampleCondition& condition, const std::vector<int>& outputs) {
    std::vector<std::string> texts;
    texts.reserve(outputs.size());
    for (const int output : outputs) texts.push_back(condition.outputs[output].text);
    std::ranges::sort(texts);  // So that the order of the outputs does not matter.
    return texts;
  };
  Pair pair;
  for (const Stratum& stratum : strata) {
    const std::vector<std::string> a = texts_of(first, stratum.a);
    const std::vector<std::string> b = texts_of(second, stratum.b);
    pair.sizes.emplace_back(a.size(), b.size());
    for (const auto* texts : {&a, &b}) pair.texts.insert(pair.texts.end(), texts->begin(), texts->end());
    comparison.outputs_a += static_cast<int>(a.size());
    comparison.outputs_b += static_cast<int>(b.size());
  }
  comparison.shared_prompts = is_paired ? static_cast<int>(pair.sizes.size()) : 0;
  return pair;
}

std::set<int> keys_of_prompts(const SampleCondition& condition, Vocabulary& vocabulary) {
  std::set<std::string_view> prompts{condition.prompt};
  for (const Output& output : condition.outputs) {
    if (output.prompt) prompts.insert(*output.prompt);
  }
  std::set<int> keys;
  for (const std::string_view prompt : prompts) {
    for (const Word& word : vocabulary.read(prompt)) keys.insert(word.key);
  }
  return keys;
}

std::string with_mask(const std::string& text, const std::set<int>& masked, Vocabulary& vocabulary) {
  std::string result;
  std::size_t copied = 0;
  for (const Word& word : vocabulary.read(text)) {
    if (!masked.contains(word.key)) continue;
    const std::size_t start = word.text.data() - text.data();
    result.append(text, copied, start - copied).append("X");
    copied = start + word.text.size();
  }
  return result.append(text, copied);
}

std::string describe_test(const TestResult& test, double smallest_adjusted, const std::string& names,
                          bool adjusted) {
  const std::string p = fmt::format("{}p = {:.2g}", adjusted ? "adjusted " : "", test.p_adjusted);
  if (test.p_adjusted < significance) {
    if (!test.effect) return fmt::format("{} differ ({}).", names, p);
    return fmt::format(
        "{} differ ({}): an output is on average {:.{}f}% nearer to its own set than to the other.", names, p,
        100 * *test.effect, *test.effect < 0.1 ? 1 : 0);
  }
  if (smallest_adjusted >= significance)
    return fmt::format("There are too few outputs to tell whether {} differ ({}).", names, p);
  const std::string effect = test.effect ? fmt::format(", effect {:+.1f}%", 100 * *test.effect) : "";
  return fmt::format(
      "There is no evidence that {} differ ({}{}), though more outputs might show a difference.", names, p,
      effect);
}

// A label may be a whole prompt, which would bury the verdict. It is cut unless that makes it like another.
std::vector<std::string> names_in_sentences(std::span<const SampleCondition> conditions) {
  std::vector<std::string> brief;
  for (const SampleCondition& condition : conditions) brief.push_back(shortened(condition.label, 40));
  std::vector<std::string> names = brief;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (std::ranges::count(brief, brief[i]) > 1) names[i] = conditions[i].label;
  }
  return names;
}

void conclude(std::span<const SampleCondition> conditions, Statistics& statistics) {
  const std::vector<std::string> labels = names_in_sentences(conditions);
  for (const bool masked : {false, true}) {
    std::vector<std::pair<TestResult*, const Comparison*>> tests;
    std::vector<double> p_values;
    std::vector<double> smallest;
    for (Comparison& each : statistics.comparisons) {
      if (masked && !each.masked) continue;
      p_values.push_back(tests.emplace_back(masked ? &*each.masked : &each.whole, &each).first->p_value);
      smallest.push_back(each.smallest_p);
    }
    const auto adjust = statistics.uses_holm() ? holm : benjamini_hochberg;
    const std::vector<double> adjusted = adjust(p_values);
    smallest = adjust(smallest);
    for (std::size_t i = 0; i < tests.size(); ++i) {
      const auto [test, comparison] = tests[i];
      const std::string names = fmt::format("“{}” and “{}”", labels[comparison->a], labels[comparison->b]);
      test->p_adjusted = adjusted[i];
      test->sentence =
          describe_test(*test, smallest[i],
                        masked ? names + ", with their prompts' own words masked," : names, tests.size() > 1);
    }
  }
}

}  // namespace

void compare_conditions(std::span<const SampleCondition> conditions, Vocabulary& vocabulary,
                        const VectorBackend& backend, const Monitor& monitor, Statistics& statistics) {
  for (int a = 0; a < std::ssize(conditions); ++a) {
    for (int b = a + 1; b < std::ssize(conditions); ++b) {
      if (!conditions[a].outputs.empty() && !conditions[b].outputs.empty())
        statistics.comparisons.push_back({a, b});
    }
  }
  if (statistics.comparisons.empty()) return;
  statistics.permutations = statistics.comparisons.size() == 1 ? 999 : 9999;
  if (conditions.size() > most_conditions_for_holm) statistics.adjustment = "benjamini-hochberg";
  const std::size_t most = most_tested_outputs(statistics.comparisons.size());
  std::vector<std::vector<int>> samples;
  std::vector<std::set<int>> prompt_keys;
  for (const SampleCondition& condition : conditions) {
    // A seed for each, or equal sets would give equal samples and seem more alike than chance allows.
    samples.push_back(sample_of(condition, most, statistics.seed + samples.size()));
    prompt_keys.push_back(keys_of_prompts(condition, vocabulary));
  }

  PermutationTest test(statistics.permutations, statistics.seed, backend);
  for (Comparison& comparison : statistics.comparisons) {
    Pair pair = gather_pair(conditions, samples, most, statistics.seed, comparison);
    if (pair.texts.empty()) continue;
    comparison.smallest_p = test.smallest_p(pair.sizes);
    comparison.whole =
        test.run(text_distances(pair.texts, vocabulary, backend, meaning_in_tests), pair.sizes, monitor);

    std::set<int> differing;
    std::ranges::set_symmetric_difference(prompt_keys[comparison.a], prompt_keys[comparison.b],
                                          std::inserter(differing, differing.end()));
    if (differing.empty() || comparison.shared_prompts > 0) continue;
    for (const int key : differing) comparison.masked_words.push_back(vocabulary.key(key));
    std::ranges::sort(comparison.masked_words);
    for (std::string& text : pair.texts) text = with_mask(text, differing, vocabulary);
    comparison.masked =
        test.run(text_distances(pair.texts, vocabulary, backend, meaning_in_tests), pair.sizes, monitor);
  }
  conclude(conditions, statistics);
}

}  // namespace otherwords
