#include "answers/within/estimate.h"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <functional>
#include <numeric>

namespace otherwords {
namespace {

constexpr double enough_paths = 10;

double mean_of(const auto& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

// For an answer that most paths have, counting varies less than the sums do. Their difference has a mean of
// 0, so any mixture is right, and this is the one that varies least.
std::vector<double> steadiest_mixture(const PathSums& paths) {
  const double share = mean_of(paths.hits);
  if (share * static_cast<double>(paths.hits.size()) < enough_paths) return paths.sums;
  const double mean_gap = mean_of(paths.sums) - share;
  double covariance = 0;
  double variance = 0;
  for (std::size_t i = 0; i < paths.sums.size(); ++i) {
    const double hit = paths.hits[i] ? 1 : 0;
    covariance += (hit - share) * (paths.sums[i] - hit - mean_gap);
    variance += std::pow(paths.sums[i] - hit - mean_gap, 2);
  }
  const double weight = variance > 0 ? std::clamp(-covariance / variance, 0.0, 1.0) : 1;
  std::vector<double> mixed(paths.sums.size());
  for (std::size_t i = 0; i < mixed.size(); ++i)
    mixed[i] = std::lerp(paths.hits[i] ? 1.0 : 0.0, paths.sums[i], weight);
  return mixed;
}

// How far above the largest sum an undrawn one may lie. It grows with Hill's (1975) estimate of how heavy
// their tail is.
double unseen_over_largest(std::vector<double> values) {
  constexpr std::size_t tail = 8;
  constexpr double least = 3;
  constexpr double most = 1000;
  std::ranges::sort(values, std::greater());
  values.erase(std::ranges::unique(values).begin(), values.end());
  if (values.size() < tail + 2) return least;
  const auto excess = [&](std::size_t i) { return std::log(values[i] - values.back()); };
  double heaviness = 0;
  for (std::size_t i = 0; i < tail; ++i) heaviness += (excess(i) - excess(tail)) / tail;
  return std::clamp(std::pow(6, heaviness), least, most);
}

double gamma_quantile(double mean, double variance, double level) {
  if (mean <= 0) return 0;
  // Past this the distribution is a point, and Boost would take long to say so.
  constexpr double largest_shape = 1e8;
  const double shape = std::min(mean / (variance / mean), largest_shape);
  return boost::math::gamma_p_inv(std::max(shape, 1e-3), level) * mean / shape;
}

}  // namespace

// Fay and Feuer's (1997) gamma interval, which is made for a sum of a few large weights and many small ones.
// Its upper end allows for one more path of the kind that has not been drawn.
Within estimate_within(const PathSums& paths) {
  constexpr double unseen_over_mean =
      20;                            // The sums hardly vary where the first token holds most of the chance.
  constexpr double rounding = 1e-3;  // A probability is as exact as the model's arithmetic.
  const std::vector<double> values = steadiest_mixture(paths);
  const auto count = static_cast<double>(values.size());
  const double mean = std::max(mean_of(values), 0.0);
  double variance = paths.shared_variance;
  for (const double each : values) variance += std::pow(each - mean, 2);
  variance /= count * count;
  // Where the sampler has cut the answer from nearly every step, the sums know no more than a count does.
  const auto telling =
      static_cast<double>(std::ranges::count_if(paths.sums, [](double each) { return each > 0; }));
  const double largest = std::ranges::max(values) - mean;
  const double unseen =
      (telling < enough_paths
           ? 1
           : std::min(std::max(unseen_over_largest(values) * largest, unseen_over_mean * mean), 1.0)) /
      count;

  const double at_least = paths.at_least * (1 - rounding);
  const double at_most = std::clamp(paths.at_most + (rounding * (1 - paths.at_most)), at_least, 1.0);
  const auto possible = [&](double value) { return std::clamp(value, at_least, at_most); };
  return {.probability = std::clamp(mean, std::min(paths.at_least, at_most),
                                    std::clamp(paths.at_most, std::min(paths.at_least, at_most), at_most)),
          .low = possible(gamma_quantile(mean, variance, 0.025) * (1 - (3 / count))),
          .high = possible(
              std::max(gamma_quantile(mean + unseen, variance + (unseen * unseen), 0.975), paths.at_least) *
              (1 + (10 * rounding))),
          .at_least = at_least};
}

}  // namespace otherwords
