#include "samples/statistics/describe_outputs.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>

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

// Any long text has "eyes" and "felt". A phrase tells something if its words come together far more often
// than they would by chance, and the more so the more outputs have it.
std::vector<std::size_t> rank_by_telling(const PhraseIndex& index, const OutputWords& words,
                                         std::size_t keys) {
  std::vector<double> uses(keys);
  double total = 0;
  for (const Words& output : std::views::join(words)) {
    for (const Word& word : output) ++uses[word.key];
    total += static_cast<double>(output.size());
  }
  std::multimap<double, std::size_t, std::greater<>> by_weight;
  for (std::size_t entry = 0; entry < std::min(index.entries().size(), 10 * entries_considered); ++entry) {
    const auto& [length, outputs, places] = index.entries()[entry];
    if (length == 1) continue;
    const Words& first = words[places.front().condition][places.front().output];
    // By its first and last words, which are never stop words, so that length alone earns nothing.
    const double expected =
        uses[first[places.front().word].key] * uses[first[places.front().word + length - 1].key] / total;
    double highest = 0;
    for (const Share& share : index.shares(entry)) highest = std::max(highest, share.low);
    by_weight.emplace(highest * std::log(static_cast<double>(places.size()) / expected), entry);
  }
  std::vector<std::size_t> ranked;
  for (const auto& [weight, entry] : by_weight) ranked.push_back(entry);
  return ranked;
}

}  // namespace

Statistics describe_outputs(std::span<const SampleCondition> conditions, const english::WordSet& stop_words,
                            std::uint64_t seed, PairTests pairs, const VectorBackend& backend,
                            const Monitor& monitor, std::vector<Diversity>& diversities) {
  Statistics statistics{.seed = seed};
  Vocabulary vocabulary;
  OutputWords words = read_outputs(conditions, vocabulary);
  for (std::size_t i = 0; i < conditions.size(); ++i)
    diversities.push_back(measure_diversity(conditions[i].outputs, words[i]));
  statistics.histogram = make_histogram(conditions, words, vocabulary);

  const bool is_long = are_long(conditions);
  if (is_long) keep_prose(conditions, words);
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
  std::vector<std::size_t> common(others.begin(), others.end());
  if (is_long) {
    common = rank_by_telling(index, words, vocabulary.size());
    std::erase_if(common, [&](std::size_t entry) { return index.is_name(entry); });
  }
  for (const std::size_t entry : index.without_fragments(common, most_common_phrases))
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
