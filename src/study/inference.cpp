#include "study/inference.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <utility>

namespace otherwords {
namespace {

std::vector<std::size_t> rising_order(std::span<const double> values) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return values[i]; });
  return order;
}

// The chance of each number of hits in a, from the fewest possible.
std::vector<double> hypergeometric(const TwoSamples& table) {
  const int hits = table.hits_a + table.hits_b;
  const double log_total = log_choose(table.size_a + table.size_b, hits);
  std::vector<double> chances;
  for (int own = std::max(0, hits - table.size_b); own <= std::min(hits, table.size_a); ++own) {
    chances.push_back(
        std::exp(log_choose(table.size_a, own) + log_choose(table.size_b, hits - own) - log_total));
  }
  return chances;
}

}  // namespace

double log_choose(int n, int k) {
  int sign = 0;  // std::lgamma would write it to a global.
  return lgamma_r(n + 1, &sign) - lgamma_r(k + 1, &sign) - lgamma_r(n - k + 1, &sign);
}

Interval wilson(double hits, double of) {
  if (of == 0) return {0, 1};
  constexpr double z = critical_z;
  const double centre = (hits + (z * z / 2)) / (of + (z * z));
  const double radius = z * std::sqrt((hits * (of - hits) / of) + (z * z / 4)) / (of + (z * z));
  return {hits == 0 ? 0 : centre - radius, hits == of ? 1 : centre + radius};
}

double exact_test(std::span<const TwoSamples> tables) {
  std::vector<double> chances{1};
  int seen = 0;
  for (const TwoSamples& table : tables) {
    const std::vector<double> own = hypergeometric(table);
    std::vector<double> joint(chances.size() + own.size() - 1);
    for (std::size_t i = 0; i < chances.size(); ++i) {
      for (std::size_t j = 0; j < own.size(); ++j) joint[i + j] += chances[i] * own[j];
    }
    chances = std::move(joint);
    seen += table.hits_a - std::max(0, table.hits_a + table.hits_b - table.size_b);
  }
  double total = 0;
  for (const double chance : chances) total += chance <= chances[seen] * (1 + 1e-7) ? chance : 0;
  return std::min(total, 1.0);
}

std::pair<double, double> common_shares(std::span<const TwoSamples> tables) {
  double a = 0;
  double b = 0;
  double total = 0;
  for (const auto& [hits_a, size_a, hits_b, size_b] : tables) {
    const double size = std::max(size_a + size_b, 1);
    a += hits_a * (size_b / size);
    b += hits_b * (size_a / size);
    total += size_a * (size_b / size);
  }
  return total > 0 ? std::pair(a / total, b / total) : std::pair(0.0, 0.0);
}

Interval newcombe(const TwoSamples& table) {
  const double a = static_cast<double>(table.hits_a) / table.size_a;
  const double b = static_cast<double>(table.hits_b) / table.size_b;
  const Interval of_a = wilson(table.hits_a, table.size_a);
  const Interval of_b = wilson(table.hits_b, table.size_b);
  return {a - b - std::hypot(a - of_a.low, of_b.high - b), a - b + std::hypot(of_a.high - a, b - of_b.low)};
}

std::vector<double> holm(std::span<const double> p_values) {
  std::vector<double> adjusted(p_values.size());
  auto left = static_cast<double>(p_values.size());
  for (double highest = 0; const std::size_t i : rising_order(p_values)) {
    adjusted[i] = highest = std::max(highest, std::min(1.0, p_values[i] * left--));
  }
  return adjusted;
}

std::vector<double> benjamini_hochberg(std::span<const double> p_values) {
  std::vector<double> adjusted(p_values.size());
  const std::vector<std::size_t> order = rising_order(p_values);
  const auto count = static_cast<double>(p_values.size());
  double rank = count;
  for (double lowest = 1; const std::size_t i : order | std::views::reverse) {
    adjusted[i] = lowest = std::min(lowest, p_values[i] * count / rank--);
  }
  return adjusted;
}

}  // namespace otherwords
