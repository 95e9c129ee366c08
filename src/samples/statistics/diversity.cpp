#include "samples/statistics/describe_outputs.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>

namespace otherwords {
namespace {

// The chance that a random subset of the outputs has at least one of those that have a bigram.
double chance_in_subset(int having, int outputs, int subset) {
  double missed = 1;
  for (int i = 0; i < subset; ++i)
    missed *= std::max(outputs - having - i, 0) / static_cast<double>(outputs - i);
  return 1 - missed;
}

struct BigramCounts {
  std::vector<std::vector<std::uint64_t>> distinct;  // Of each output.
  std::unordered_map<std::uint64_t, int> having;
  std::map<int, int> spectrum;  // How many bigrams so many outputs have.
  double total = 0;

  explicit BigramCounts(std::span<const Words> words) {
    for (const Words& each : words) {
      std::vector<std::uint64_t>& own = distinct.emplace_back(bigrams_of(each));
      total += static_cast<double>(own.size());
      std::ranges::sort(own);
      own.erase(std::ranges::unique(own).begin(), own.end());
      for (const std::uint64_t bigram : own) ++having[bigram];
    }
    for (const auto& [bigram, outputs] : having) ++spectrum[outputs];
  }

  [[nodiscard]] double expected_distinct(int outputs, int subset) const {
    double sum = 0;
    for (const auto& [count, bigrams] : spectrum) sum += bigrams * chance_in_subset(count, outputs, subset);
    return sum;
  }

  [[nodiscard]] double distinct_share(int subset) const {
    const auto size = static_cast<int>(distinct.size());
    return expected_distinct(size, subset) / (subset * total / size);
  }
};

// From the scores with each output left out in turn.
double jackknife_error(const BigramCounts& counts, std::span<const Words> words, int subset) {
  const int others = static_cast<int>(words.size()) - 1;
  const double all = counts.expected_distinct(others, subset);
  std::vector<double> changes(words.size() + 1);
  for (const auto& [having, bigrams] : counts.spectrum)
    changes[having] = chance_in_subset(having - 1, others, subset) - chance_in_subset(having, others, subset);
  std::vector<double> scores;
  for (std::size_t i = 0; i < words.size(); ++i) {
    double distinct = all;
    for (const std::uint64_t bigram : counts.distinct[i]) distinct += changes[counts.having.at(bigram)];
    scores.push_back(distinct /
                     (subset * (counts.total - static_cast<double>(words[i].size() + 1)) / others));
  }
  const double mean = std::reduce(scores.begin(), scores.end()) / (others + 1);
  double squares = 0;
  for (const double score : scores) squares += (score - mean) * (score - mean);
  return std::sqrt(squares * others / (others + 1));
}

}  // namespace

double distinct_bigram_share(std::span<const Words> words, int subset) {
  return BigramCounts(words).distinct_share(subset);
}

Diversity measure_diversity(std::span<const Output> outputs, std::span<const Words> words) {
  const int size = static_cast<int>(outputs.size());
  if (size == 0) return {};
  std::unordered_map<std::string_view, int> copies;
  for (const Output& output : outputs) ++copies[output.text];
  const auto once = std::ranges::count_if(copies, [](const auto& entry) { return entry.second == 1; });
  Diversity diversity{.subset = std::min(size, usual_diversity_subset),
                      .distinct_share = static_cast<double>(copies.size()) / size,
                      .chance_of_new = static_cast<double>(once) / size};
  const BigramCounts counts(words);
  const double score = counts.distinct_share(diversity.subset);
  diversity.score = score;
  if (size <= usual_diversity_subset) return diversity;
  const double radius = 1.959963984540054 * jackknife_error(counts, words, usual_diversity_subset);
  diversity.low = std::max(score - radius, 0.0);
  diversity.high = std::min(score + radius, 1.0);
  return diversity;
}

}  // namespace otherwords
