#include "samples/statistics/comparisons.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <random>

#include "study/inference.h"

namespace otherwords {
namespace {

constexpr std::size_t permutations_in_a_block = 500;

struct Nearness {
  double within = 0;
  double between = 0;

  [[nodiscard]] std::optional<double> effect() const {
    return between > 0 ? std::optional(1 - (within / between)) : std::nullopt;
  }
};

// Among the outputs for one prompt, wherever each side has several.
Nearness nearness_in_strata(const Matrix& distances, const StratumSizes& sizes) {
  const auto sum = [&](std::size_t top, std::size_t bottom, std::size_t left, std::size_t right) {
    double total = 0;
    for (std::size_t row = top; row < bottom; ++row)
      total = std::accumulate(&distances[row][left], &distances[row][right - 1] + 1, total);
    return total;
  };
  Nearness nearness;
  std::size_t end = 0;
  for (const auto& [size_a, size_b] : sizes) {
    const std::size_t first = end;
    const std::size_t middle = first + size_a;
    end = middle + size_b;
    if (size_a == 1 || size_b == 1) continue;
    const double own = (sum(first, middle, first, middle) / size_a / (size_a - 1)) +
                       (sum(middle, end, middle, end) / size_b / (size_b - 1));
    nearness.within += (size_a + size_b) * own / 2;
    nearness.between += (size_a + size_b) * sum(first, middle, middle, end) / size_a / size_b;
  }
  return nearness;
}

// Among outputs for different prompts. Those for the same one are near for that reason alone.
Nearness nearness_across_strata(const Matrix& distances, const StratumSizes& sizes) {
  std::vector<std::pair<int, int>> places;  // Each output's stratum and side.
  for (int stratum = 0; const auto& [size_a, size_b] : sizes) {
    places.insert(places.end(), size_a, {stratum, 0});
    places.insert(places.end(), size_b, {stratum++, 1});
  }
  std::array<double, 3> totals{};  // Within a, between the two, and within b.
  std::array<double, 3> counts{};
  for (std::size_t i = 0; i < places.size(); ++i) {
    for (std::size_t j = 0; places[j].first != places[i].first; ++j) {
      totals.at(places[i].second + places[j].second) += distances[i][j];
      ++counts.at(places[i].second + places[j].second);
    }
  }
  if (counts[1] == 0) return {};
  return {.within = ((totals[0] / counts[0]) + (totals[2] / counts[2])) / 2,
          .between = totals[1] / counts[1]};
}

}  // namespace

void PermutationTest::permute(const StratumSizes& sizes, std::size_t outputs) {
  if (sizes == permuted_sizes_) return;
  permuted_sizes_ = sizes;
  blocks_.clear();
  // With these weights w, -w'Dw is, for one stratum, its energy distance times nm / (n + m). For several it
  // also grows where they differ in the same way, which is all that single outputs can show.
  std::vector<float> weights;
  for (const auto& [size_a, size_b] : sizes) {
    const double scale = std::sqrt(1.0 * size_a * size_b / (size_a + size_b));
    weights.insert(weights.end(), size_a, static_cast<float>(scale / size_a));
    weights.insert(weights.end(), size_b, static_cast<float>(-scale / size_b));
  }
  std::mt19937_64 random(seed_);
  for (std::size_t left = permutations_ + 1; left > 0; left -= blocks_.back().rows) {
    Matrix& block = blocks_.emplace_back(Matrix{std::min(left, permutations_in_a_block), outputs});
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
  const bool has_repeats =
      std::ranges::any_of(sizes, [](const auto& each) { return each.first > 1 && each.second > 1; });
  TestResult result{
      .effect = (has_repeats ? nearness_in_strata : nearness_across_strata)(distances, sizes).effect()};
  // The weights sum to 0, so this changes no statistic, and it rounds less.
  const double mean = std::accumulate(distances.values.begin(), distances.values.end(), 0.0) /
                      static_cast<double>(distances.values.size());
  for (float& distance : distances.values) distance -= static_cast<float>(mean);
  permute(sizes, distances.rows);
  std::vector<double> energies;
  for (const Matrix& block : blocks_) {
    monitor.throw_if_stopped();
    const Matrix products = backend_->dot_products(block, distances);
    for (std::size_t row = 0; row < block.rows; ++row) {
      energies.push_back(
          -std::transform_reduce(block[row].begin(), block[row].end(), products[row].begin(), 0.0));
    }
  }
  // Ties count, and rounding must not break them. The real assignment is among these, which makes (b + 1) /
  // (B + 1).
  const double bar = energies.front() - (1e-5 * (1 + std::abs(energies.front())));
  result.p_value =
      static_cast<double>(std::ranges::count_if(energies, [&](double energy) { return energy >= bar; })) /
      (permutations_ + 1);
  return result;
}

double PermutationTest::smallest_p(const StratumSizes& sizes) const {
  double log_ways = 0;
  for (const auto& [size_a, size_b] : sizes) log_ways += log_choose(size_a + size_b, size_a);
  // Where all the sizes are equal, an assignment and its mirror image give one statistic.
  if (std::ranges::all_of(sizes, [](const auto& each) { return each.first == each.second; }))
    log_ways -= std::log(2);
  return std::clamp(std::exp(-log_ways), 1.0 / (permutations_ + 1), 1.0);
}

}  // namespace otherwords
