#include "samples/statistics/modes.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "samples/statistics/comparisons.h"
#include "study/inference.h"

namespace otherwords {
namespace {

constexpr std::size_t most_clustered = 2000;
constexpr std::size_t most_outliers = 5;
constexpr std::size_t phrases_in_a_label = 3;
constexpr std::size_t phrases_searched = 3000;

// The typical output is the nearest to the rest. An outlier's distance is past Tukey's fence, 1.5 quartile
// ranges up.
void find_typical_and_outliers(std::span<const std::size_t> members, const Matrix& distances,
                               std::span<const OutputIndex> items, Mode& mode) {
  std::vector<std::pair<double, std::size_t>> remoteness;
  for (const std::size_t member : members) {
    double sum = 0;
    for (const std::size_t other : members) sum += distances[member][other];
    remoteness.emplace_back(sum, member);
  }
  std::ranges::sort(remoteness);
  mode.typical = items[remoteness.front().second];
  const double lower = remoteness[(members.size() - 1) / 4].first;
  const double upper = remoteness[3 * (members.size() - 1) / 4].first;
  for (auto last = remoteness.rbegin(); members.size() > 4 && mode.outliers.size() < most_outliers &&
                                        last->first > upper + (1.5 * (upper - lower));
       ++last) {
    mode.outliers.push_back(items[last->second]);
  }
}

// The phrases whose share in a mode most exceeds that in the others.
void label_modes(const PhraseIndex& index, const Clusters& clusters, std::span<const OutputIndex> items,
                 std::span<Mode> modes) {
  std::map<std::pair<int, int>, std::size_t> mode_of;
  for (std::size_t mode = 0; mode < modes.size(); ++mode) {
    for (const std::size_t item : clusters.members[mode])
      mode_of[{items[item].condition, items[item].output}] = mode;
  }
  std::vector<std::multimap<double, std::size_t, std::greater<>>> by_excess(modes.size());
  for (std::size_t entry = 0; entry < std::min(index.entries().size(), phrases_searched); ++entry) {
    std::vector<double> hits(modes.size());
    double total = 0;
    for (auto last = mode_of.end(); const PhraseIndex::Place& place : index.entries()[entry].places) {
      const auto found = mode_of.find({place.condition, place.output});
      if (found == mode_of.end() || found == std::exchange(last, found)) continue;
      ++hits[found->second];
      ++total;
    }
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
      const auto size = static_cast<double>(clusters.members[mode].size());
      const double excess = (hits[mode] / size) -
                            ((total - hits[mode]) / std::max(static_cast<double>(items.size()) - size, 1.0));
      if (excess > 0) by_excess[mode].emplace(excess, entry);
    }
  }
  for (std::size_t mode = 0; mode < modes.size(); ++mode) {
    std::vector<std::size_t> ranked;
    for (const auto& [excess, entry] : by_excess[mode]) ranked.push_back(entry);
    for (const std::size_t entry : index.without_fragments(ranked, phrases_in_a_label))
      modes[mode].phrases.push_back(index.text(entry));
  }
}

}  // namespace

void find_modes(std::span<const SampleCondition> conditions, const PhraseIndex& index, Vocabulary& vocabulary,
                const VectorBackend& backend, Statistics& statistics) {
  std::vector<OutputIndex> items;
  std::vector<int> sizes;
  for (int condition = 0; condition < std::ssize(conditions); ++condition) {
    const std::vector<int> sample =
        sample_of(conditions[condition], most_clustered / std::max<std::size_t>(conditions.size(), 2),
                  statistics.seed + condition);
    for (const int output : sample) items.push_back({condition, output});
    sizes.push_back(static_cast<int>(sample.size()));
  }
  if (items.empty()) return;
  const auto text_of = [&](const OutputIndex& item) -> const std::string& {
    return conditions[item.condition].outputs[item.output].text;
  };
  std::ranges::stable_sort(items, {}, text_of);
  std::vector<std::string> texts(items.size());
  std::ranges::transform(items, texts.begin(), text_of);
  const Matrix distances = text_distances(texts, vocabulary, backend, 1);
  const Clusters clusters = find_clusters(distances);

  statistics.mode_separation = clusters.silhouette;
  for (const std::vector<std::size_t>& members : clusters.members) {
    Mode& mode = statistics.modes.emplace_back();
    std::vector<std::vector<int>> outputs(conditions.size());
    for (const std::size_t member : members) outputs[items[member].condition].push_back(items[member].output);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      std::ranges::sort(outputs[i]);
      mode.shares.push_back(share_of(std::move(outputs[i]), sizes[i]));
    }
    find_typical_and_outliers(members, distances, items, mode);
  }
  label_modes(index, clusters, items, statistics.modes);
}

}  // namespace otherwords
