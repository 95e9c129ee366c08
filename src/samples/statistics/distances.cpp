#include "samples/statistics/distances.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <unordered_map>

namespace otherwords {
namespace {

Matrix word_cosines(std::span<const std::string> texts, Vocabulary& vocabulary) {
  Matrix cosines{texts.size(), texts.size()};
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> having;
  std::vector<float> sizes;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const Words words = vocabulary.read(texts[i]);
    std::vector<std::uint64_t> features = bigrams_of(words);
    for (const Word& word : words) features.push_back(~static_cast<std::uint64_t>(word.key));
    std::ranges::sort(features);
    features.erase(std::ranges::unique(features).begin(), features.end());
    sizes.push_back(static_cast<float>(features.size()));
    const std::span<float> row = cosines[i];
    for (const std::uint64_t feature : features) {
      std::vector<std::size_t>& others = having[feature];
      others.push_back(i);
      for (const std::size_t other : others) ++row[other];
    }
    for (std::size_t j = 0; j <= i; ++j) cosines[j][i] = row[j] /= std::sqrt(sizes[i] * sizes[j]);
  }
  return cosines;
}

}  // namespace

Matrix matrix_of(std::span<const std::span<const float>> vectors) {
  Matrix matrix{vectors.size(),
                vectors.empty() ? 0 : std::ranges::max(vectors, {}, std::ranges::size).size()};
  for (std::size_t row = 0; row < vectors.size(); ++row) std::ranges::copy(vectors[row], matrix[row].begin());
  return matrix;
}

Matrix text_distances(std::span<const std::string> texts, Vocabulary& vocabulary,
                      const VectorBackend& backend, float meaning) {
  if (!backend.embed) meaning = 0;
  Matrix distances = meaning < 1 ? word_cosines(texts, vocabulary) : Matrix{texts.size(), texts.size()};
  if (meaning > 0 && !texts.empty()) {
    const Matrix vectors = backend.embed(texts);
    const Matrix cosines = backend.dot_products(vectors, vectors);
    std::ranges::transform(distances.values, cosines.values, distances.values.begin(),
                           [&](float words, float cosine) { return std::lerp(words, cosine, meaning); });
  }
  // The root would turn the rounding in a cosine of 1 into a distance.
  for (float& value : distances.values) value = value > 1 - 1e-5F ? 0 : std::sqrt(2 - (2 * value));
  return distances;
}

}  // namespace otherwords
