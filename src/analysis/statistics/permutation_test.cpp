#include "analysis/statistics/permutation_test.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "analysis/statistics/inference.h"

namespace otherwords {
namespace {

constexpr std::size_t deals_in_a_block = 500;

// Keeps only the distances within strata, each less its stratum's mean: that changes no statistic, and rounds
// less. Returns how much nearer outputs are to their own condition than to the other.
std::optional<double> centre_within_strata(Matrix& distances, const StratumSizes& sizes) {
  double within = 0;
  double between = 0;
  std::size_t first = 0;
  for (const auto& [size_a, size_b] : sizes) {
    const std::size_t middle = first + size_a;
    const std::size_t end = middle + size_b;
    const auto sum = [&](std::size_t top, std::size_t bottom, std::size_t left, std::size_t right) {
      double total = 0;
      for (std::size_t row = top; row < bottom; ++row)
        total = std::accumulate(&distances[row][left], &distances[row][right - 1] + 1, total);
      return total;
    };
    const double across = sum(first, middle, middle, end) / size_a / size_b;
    if (size_a > 1 && size_b > 1) {
      const double own = (sum(first, middle, first, middle) / size_a / (size_a - 1)) +
                         (sum(middle, end, middle, end) / size_b / (size_b - 1));
      within += (size_a + size_b) * own / 2;
      between += (size_a + size_b) * across;
    }
    for (std::size_t row = first; row < end; ++row) {
      for (std::size_t column = 0; float& value : distances[row]) {
        value = column >= first && column < end ? value - static_cast<float>(across) : 0;
        ++column;
      }
    }
    first = end;
  }
  return between > 0 ? std::optional(1 - (within / between)) : std::nullopt;
}

}  // namespace

void PermutationTest::deal(const StratumSizes& sizes, std::size_t outputs) {
  if (sizes == dealt_sizes_) return;
  dealt_sizes_ = sizes;
  deals_.clear();
  // With these weights w, a stratum's -w'Dw is its energy distance times nm / (n + m).
  std::vector<float> weights;
  for (const auto& [size_a, size_b] : sizes) {
    const double scale = std::sqrt(1.0 * size_a * size_b / (size_a + size_b));
    weights.insert(weights.end(), size_a, static_cast<float>(scale / size_a));
    weights.insert(weights.end(), size_b, static_cast<float>(-scale / size_b));
  }
  std::mt19937_64 random(seed_);
  for (std::size_t left = permutations_ + 1; left > 0; left -= deals_.back().rows) {
    Matrix& block = deals_.emplace_back(Matrix{std::min(left, deals_in_a_block), outputs});
    for (std::size_t row = 0; row < block.rows; ++row) {
      std::ranges::copy(weights, block[row].begin());
      for (std::size_t first = 0; const auto& [size_a, size_b] : sizes) {
        for (std::size_t i = size_a + size_b; i > 1; --i)
          std::swap(weights[first + i - 1], weights[first + (random() % i)]);
        first += size_a + size_b;
      }
    }
  }
}

TestResult PermutationTest::run(Matrix distances, const StratumSizes& sizes, const Monitor& monitor) {
  TestResult result{.effect = centre_within_strata(distances, sizes)};
  deal(sizes, distances.rows);
  std::vector<double> energies;
  for (const Matrix& block : deals_) {
    monitor.throw_if_stopped();
    const Matrix products = arithmetic_->dot_products(block, distances);
    for (std::size_t row = 0; row < block.rows; ++row) {
      energies.push_back(
          -std::transform_reduce(block[row].begin(), block[row].end(), products[row].begin(), 0.0));
    }
  }
  // Ties count, and rounding must not break them. The real deal is among these, which makes (b + 1) / (B +
  // 1).
  const double bar = energies.front() - (1e-5 * (1 + std::abs(energies.front())));
  result.p_value =
      static_cast<double>(std::ranges::count_if(energies, [&](double energy) { return energy >= bar; })) /
      (permutations_ + 1);
  return result;
}

double PermutationTest::smallest_p(const StratumSizes& sizes) const {
  double log_ways = 0;
  // Where the sizes are equal, a deal and its mirror image give one statistic.
  for (const auto& [size_a, size_b] : sizes)
    log_ways += log_choose(size_a + size_b, size_a) - (size_a == size_b ? std::log(2) : 0);
  return std::clamp(std::exp(-log_ways), 1.0 / (permutations_ + 1), 1.0);
}

}  // namespace otherwords
