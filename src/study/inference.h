#pragma once

#include <span>
#include <utility>
#include <vector>

namespace otherwords {

struct Interval {
  double low = 0;
  double high = 0;
};

// Of the normal distribution, for 95%.
inline constexpr double critical_z = 1.959963984540054;

// For a share. The counts may be effective ones, which are not whole.
[[nodiscard]] Interval wilson(double hits, double of);

struct TwoSamples {
  int hits_a = 0;
  int size_a = 0;
  int hits_b = 0;
  int size_b = 0;

  auto operator<=>(const TwoSamples&) const = default;
};

// Two-sided, by the total of a's hits given every table's margins. For one table this is Fisher's exact test.
[[nodiscard]] double exact_test(std::span<const TwoSamples> tables);

// The shares of hits in a and in b, each table weighted as Mantel and Haenszel do. Both are 0 if no table has
// both samples.
[[nodiscard]] std::pair<double, double> common_shares(std::span<const TwoSamples> tables);

// For a's share less b's, by Newcombe's hybrid score method.
[[nodiscard]] Interval newcombe(const TwoSamples& table);

[[nodiscard]] std::vector<double> holm(std::span<const double> p_values);
[[nodiscard]] std::vector<double> benjamini_hochberg(std::span<const double> p_values);

[[nodiscard]] double log_choose(int n, int k);

}  // namespace otherwords
