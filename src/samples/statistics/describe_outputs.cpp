#include "samples/statistics/describe_outputs.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "samples/statistics/comparisons.h"
#include "samples/statistics/modes.h"

namespace otherwords {
namespace {

constexpr std::size_t most_common_phrases = 20;
constexpr std::size_t most_names = 15;
constexpr std::size_t most_differing_phrases = 20;
constexpr std::size_t entries_considered = 2000;

// By the highest share in any condition, so that a small condition's are seen too. A phrase of several words
// says more than one word, and goes before it unless it is much rarer.
std::vector<std::size_t> rank_by_share(const PhraseIndex& index) {
  std::vector<std::size_t> ranked(std::min(index.entries().size(), entries_considered));
  std::iota(ranked.begin(), ranked.end(), 0);
  std::vector<double> weights;
  for (const std::size_t entry : ranked) {
    double highest = 0;
    // The interval's lower end, so that 2 of 2 does not outrank 90 of 100.
    for (const Share& share : index.shares(entry)) highest = std::max(highest, share.low);
    weights.push_back(highest * (index.entries()[entry].length > 1 ? 1.2 : 1));
  }
  std::ranges::stable_sort(ranked, std::greater(), [&](std::size_t entry) { return weights[entry]; });
  return ranked;
}

}  // namespace

Statistics describe_outputs(std::span<const SampleCondition> conditions, const english::WordSet& stop_words,
                            std::uint64_t seed, PairTests pairs, const VectorBackend& backend,
                            const Monitor& monitor, std::vector<Diversity>& diversities) {
  Statistics statistics{.seed = seed};
  Vocabulary vocabulary;
  const OutputWords words = read_outputs(conditions, vocabulary);
  for (std::size_t i = 0; i < conditions.size(); ++i)
    diversities.push_back(measure_diversity(conditions[i].outputs, words[i]));
  statistics.histogram = make_histogram(conditions, words, vocabulary);

  const PhraseIndex index(words, vocabulary, stop_words, monitor);
  std::map<std::size_t, int> listed;
  const auto list = [&](std::size_t entry, PhraseKind kind) {
    const auto [place, is_new] = listed.emplace(entry, statistics.phrases.size());
    if (is_new) statistics.phrases.push_back({index.text(entry), kind, index.shares(entry)});
    return place->second;
  };
  std::vector<std::size_t> ranked = rank_by_share(index);
  const auto others =
      std::ranges::stable_partition(ranked, [&](std::size_t entry) { return index.is_name(entry); });
  for (const std::size_t entry : index.without_fragments({ranked.begin(), others.begin()}, most_names))
    list(entry, PhraseKind::name);
  for (const std::size_t entry : index.without_fragments(others, most_common_phrases))
    list(entry, PhraseKind::common);

  if (pairs == PairTests::all) compare_conditions(conditions, vocabulary, backend, monitor, statistics);
  for (Comparison& each : statistics.comparisons) {
    monitor.throw_if_stopped();
    each.phrases = find_differing_phrases(
        index, each.a, each.b, find_strata(conditions[each.a], conditions[each.b]), most_differing_phrases);
    for (DifferingPhrase& found : each.phrases) {
      found.phrase = list(found.phrase, PhraseKind::differing);
      const Phrase& phrase = statistics.phrases[found.phrase];
      found.text = phrase.text;
      found.count_a = phrase.shares[each.a].outputs.size();
      found.count_b = phrase.shares[each.b].outputs.size();
    }
  }
  find_modes(conditions, index, vocabulary, backend, statistics);
  return statistics;
}

}  // namespace otherwords
