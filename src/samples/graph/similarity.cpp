#include "samples/graph/similarity.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace otherwords {
namespace {

// Several sums side by side, which the compiler turns into vector instructions.
float dot_product(std::span<const float> a, std::span<const float> b) {
  constexpr std::size_t width = 16;
  std::array<float, width> sums{};
  std::size_t i = 0;
  for (; i + width <= a.size(); i += width) {
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < width; ++lane) sums[lane] += a[i + lane] * b[i + lane];
  }
  const float whole = std::accumulate(sums.begin(), sums.end(), 0.0F);
  return std::inner_product(a.subspan(i).begin(), a.end(), b.subspan(i).begin(), whole);
}

}  // namespace

Similarity::Similarity(const Corpus& corpus, const Meanings& meanings, const MergeOptions& options)
    : meanings_(&meanings), threshold_(options.threshold) {
  for (const std::string& key : corpus.keys) stop_.push_back(options.stop_words.contains(key));
  if (threshold_ && !options.merge_contrasts) contrasts_.emplace(corpus, options.stop_words);
}

float Similarity::cosine(int a, int b) const {
  if (a == b) return 1;
  if (a == no_key || b == no_key || !threshold_) return 0;
  const std::span<const float> first = meanings_->vectors[a];
  const std::span<const float> second = meanings_->vectors[b];
  return first.empty() || second.empty() ? 0 : std::min(dot_product(first, second), 1.0F);
}

float Similarity::listed_cosine(int a, int b) const {
  if (a == b) return 1;
  const std::span<const Neighbour> near = neighbours(a);
  const auto found = std::ranges::find(near, b, &Neighbour::index);
  return found == near.end() ? 0 : found->similarity;
}

std::span<const Neighbour> Similarity::neighbours(int key) const {
  if (key == no_key || !threshold_) return {};
  return meanings_->neighbours[key];
}

bool Similarity::contrast(int a, int b) const { return contrasts_ && contrasts_->hold_between(a, b); }

}  // namespace otherwords
