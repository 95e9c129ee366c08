#include "study/estimates.h"

#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

#include "study/inference.h"

namespace otherwords {
namespace {

// Items with a number each, in the order of the items.
using Scores = std::vector<std::pair<int, double>>;

Scores scores_of(const Cell& cell) {
  Scores scores;
  for (const ItemValue& each : cell.values) scores.emplace_back(each.item, each.value);
  return scores;
}

Scores differences_of(const Scores& a, const Scores& b) {
  Scores differences;
  auto other = b.begin();
  for (const auto& [item, value] : a) {
    while (other != b.end() && other->first < item) ++other;
    if (other != b.end() && other->first == item) differences.emplace_back(item, value - other->second);
  }
  return differences;
}

// Their differences, if most of the smaller side has a partner.
std::optional<Scores> paired(const Scores& a, const Scores& b) {
  Scores differences = differences_of(a, b);
  if (differences.empty() || 2 * differences.size() < std::min(a.size(), b.size())) return std::nullopt;
  return differences;
}

Scores without_items_of(Scores own, const Scores& other) {
  std::erase_if(own, [&](const auto& each) {
    return std::ranges::binary_search(other, each.first, {}, &Scores::value_type::first);
  });
  return own;
}

bool are_binary(const Scores& scores) {
  return std::ranges::all_of(scores, [](const auto& each) { return each.second == 0 || each.second == 1; });
}

struct Moments {
  double count = 0;
  double sum = 0;
  double mean = 0;
  double squares = 0;  // Around the mean.

  explicit Moments(const Scores& scores) : count(static_cast<double>(scores.size())) {
    for (const auto& [item, value] : scores) sum += value;
    mean = sum / count;
    for (const auto& [item, value] : scores) squares += (value - mean) * (value - mean);
    // Equal values may differ from their mean by rounding.
    if (squares <= 1e-24 * count * mean * mean) squares = 0;
  }

  [[nodiscard]] double variance_of_mean() const { return squares / (count - 1) / count; }
};

double critical_t(double freedom) { return quantile(boost::math::students_t(freedom), 0.975); }

double p_of_t(double t, double freedom) {
  return 2 * cdf(complement(boost::math::students_t(freedom), std::abs(t)));
}

void set_interval(auto& owner, Interval interval) {
  owner.low = interval.low;
  owner.high = interval.high;
}

// The signed sum of independent groups' means, with Satterthwaite's degrees of freedom. With one group that
// is Student's test, and with two Welch's.
Estimate test_means(std::initializer_list<std::pair<int, const Scores*>> groups) {
  Estimate result;
  double variance = 0;
  double spread = 0;
  bool has_enough = true;
  for (const auto& [sign, scores] : groups) {
    const Moments own(*scores);
    result.estimate += sign * own.mean;
    result.items += static_cast<int>(own.count);
    has_enough = has_enough && own.count > 1;
    variance += own.variance_of_mean();
    spread += own.variance_of_mean() * own.variance_of_mean() / (own.count - 1);
  }
  // Without any spread, only the absence of a difference can be stated.
  if (!has_enough || (variance == 0 && result.estimate != 0)) return result;
  result.method = groups.size() == 1 ? TestMethod::paired_t : TestMethod::welch_t;
  const double freedom = variance > 0 ? variance * variance / spread : 1;
  const double radius = critical_t(freedom) * std::sqrt(variance);
  set_interval(result, {result.estimate - radius, result.estimate + radius});
  result.p_value = variance > 0 ? p_of_t(result.estimate / std::sqrt(variance), freedom) : 1;
  return result;
}

// Newcombe (1998), from the two shares' Wilson intervals and their correlation.
Interval newcombe(const Moments& a, const Moments& b, double correlation) {
  const auto combined = [&](double one, double other) {
    return std::sqrt(std::max((one * one) - (2 * correlation * one * other) + (other * other), 0.0));
  };
  const Interval of_a = wilson(a.sum, a.count);
  const Interval of_b = wilson(b.sum, b.count);
  return {a.mean - b.mean - combined(a.mean - of_a.low, of_b.high - b.mean),
          a.mean - b.mean + combined(of_a.high - a.mean, b.mean - of_b.low)};
}

// The exact McNemar test, and Newcombe's method 10. Both sides have the same items.
void test_paired_shares(const Moments& a, const Moments& b, Effect& effect) {
  const double both = a.sum - effect.higher;
  const double neither = a.count - a.sum - effect.lower;
  double agreement = (both * neither) - (static_cast<double>(effect.higher) * effect.lower);
  if (agreement > 0) agreement = std::max(agreement - (a.count / 2), 0.0);
  const double margins = a.sum * (a.count - a.sum) * b.sum * (b.count - b.sum);
  set_interval(effect, newcombe(a, b, margins > 0 ? agreement / std::sqrt(margins) : 0));
  const boost::math::binomial chance(effect.higher + effect.lower);
  effect.p_value = std::min(1.0, 2 * cdf(chance, std::min(effect.higher, effect.lower)));
  effect.method = TestMethod::mcnemar;
}

void test_separate_shares(const Moments& a, const Moments& b, Effect& effect) {
  set_interval(effect, newcombe(a, b, 0));
  const TwoSamples table{static_cast<int>(a.sum), static_cast<int>(a.count), static_cast<int>(b.sum),
                         static_cast<int>(b.count)};
  effect.p_value = exact_test({&table, 1});
  effect.method = TestMethod::fisher;
}

// Equal values share the mean of their ranks.
Scores ranks_of(Scores scores) {
  std::ranges::sort(scores, {}, &Scores::value_type::second);
  for (auto first = scores.begin(); first != scores.end();) {
    const auto end =
        std::ranges::upper_bound(first, scores.end(), first->second, {}, &Scores::value_type::second);
    const double rank = static_cast<double>((first - scores.begin()) + (end - scores.begin()) + 1) / 2;
    for (; first != end; ++first) first->second = rank;
  }
  std::ranges::sort(scores);
  return scores;
}

double pearson(const Scores& x, const Scores& y) {
  const Moments of_x(x);
  const Moments of_y(y);
  double products = 0;
  for (std::size_t i = 0; i < x.size(); ++i)
    products += (x[i].second - of_x.mean) * (y[i].second - of_y.mean);
  return std::clamp(products / std::sqrt(of_x.squares) / std::sqrt(of_y.squares), -1.0, 1.0);
}

}  // namespace

void estimate_mean(Cell& cell, MeasureUnit unit) {
  if (cell.values.empty()) return;
  const Scores scores = scores_of(cell);
  const Moments own(scores);
  cell.mean = own.mean;
  if (own.count < 2) return;
  if (unit != MeasureUnit::share) {
    const double radius = critical_t(own.count - 1) * std::sqrt(own.variance_of_mean());
    return set_interval(cell, {own.mean - radius, own.mean + radius});
  }
  if (are_binary(scores)) return set_interval(cell, wilson(own.sum, own.count));
  // As Korn and Graubard (1998) do: the number of independent outputs that would be as precise.
  const double effective =
      (own.squares > 0 ? own.mean * (1 - own.mean) / own.variance_of_mean() : cell.observations) *
      std::pow(critical_z / critical_t(own.count - 1), 2);
  set_interval(cell, wilson(own.mean * effective, effective));
}

std::vector<std::array<const ItemValue*, 2>> shared_items(const Cell& a, const Cell& b) {
  std::vector<std::array<const ItemValue*, 2>> shared;
  for (const ItemValue& own : a.values) {
    const auto other = std::ranges::lower_bound(b.values, own.item, {}, &ItemValue::item);
    if (other != b.values.end() && other->item == own.item) shared.push_back({&own, &*other});
  }
  return shared;
}

std::optional<Effect> estimate_difference(const Cell& a, const Cell& b, MeasureUnit unit) {
  if (a.values.empty() || b.values.empty()) return std::nullopt;
  const Scores all_a = scores_of(a);
  const Scores all_b = scores_of(b);
  Scores own_a = without_items_of(all_a, all_b);
  Scores own_b = without_items_of(all_b, all_a);
  const std::optional<Scores> differences = paired(all_a, all_b);
  Effect effect{differences ? test_means({{1, &*differences}}) : test_means({{1, &own_a}, {-1, &own_b}})};
  if (differences) {
    for (const auto& [item, value] : *differences) {
      effect.higher += value > 0 ? 1 : 0;
      effect.lower += value < 0 ? 1 : 0;
    }
    own_a = without_items_of(all_a, own_a);
    own_b = without_items_of(all_b, own_b);
  }
  if (unit != MeasureUnit::share || std::min(own_a.size(), own_b.size()) < 2) return effect;
  if (are_binary(own_a) && are_binary(own_b))
    (differences ? test_paired_shares : test_separate_shares)(Moments(own_a), Moments(own_b), effect);
  if (effect.low) set_interval(effect, {std::max(*effect.low, -1.0), std::min(*effect.high, 1.0)});
  return effect;
}

std::optional<Interaction> estimate_interaction(const std::array<const Cell*, 4>& cells) {
  const std::array<Scores, 4> all{scores_of(*cells[0]), scores_of(*cells[1]), scores_of(*cells[2]),
                                  scores_of(*cells[3])};
  if (std::ranges::any_of(all, &Scores::empty)) return std::nullopt;
  // The same contrast can be taken along either factor first.
  for (const auto& [second, third] : {std::pair(1, 2), std::pair(2, 1)}) {
    const std::optional<Scores> one = paired(all[0], all[second]);
    const std::optional<Scores> other = paired(all[third], all[3]);
    if (!one || !other) continue;
    if (const std::optional<Scores> within = paired(*one, *other)) return {{test_means({{1, &*within}})}};
    const Scores own = without_items_of(*one, *other);
    const Scores others = without_items_of(*other, *one);
    return {{test_means({{1, &own}, {-1, &others}})}};
  }
  std::array<Scores, 4> apart = all;
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (std::size_t j = 0; j < all.size(); ++j)
      if (i != j) apart[i] = without_items_of(std::move(apart[i]), all[j]);
  }
  if (std::ranges::any_of(apart, &Scores::empty)) return std::nullopt;
  return {{test_means({{1, &apart[0]}, {-1, &apart[1]}, {-1, &apart[2]}, {1, &apart[3]}})}};
}

std::optional<Correlation> estimate_correlation(const Cell& cell, int covariate) {
  Scores x;
  Scores y;
  for (const ItemValue& each : cell.values) {
    if (!each.covariates[covariate]) continue;
    x.emplace_back(each.item, *each.covariates[covariate]);
    y.emplace_back(each.item, each.value);
  }
  if (x.size() < 3) return std::nullopt;
  const Moments of_x(x);
  const Moments of_y(y);
  if (of_x.squares == 0 || of_y.squares == 0 || !std::isfinite(of_x.squares)) return std::nullopt;
  const double r = pearson(x, y);
  Correlation result{{.estimate = r, .items = static_cast<int>(x.size()), .method = TestMethod::pearson}};
  result.covariate = covariate;
  result.spearman = pearson(ranks_of(x), ranks_of(y));
  result.slope = r * std::sqrt(of_y.squares / of_x.squares);
  result.intercept = of_y.mean - (result.slope * of_x.mean);
  const double freedom = of_x.count - 2;
  result.p_value = std::abs(r) == 1 ? 0 : p_of_t(r * std::sqrt(freedom / (1 - (r * r))), freedom);
  // By Fisher's transformation, which says nothing of three items.
  const double radius = critical_z / std::sqrt(of_x.count - 3);
  set_interval(result, x.size() == 3
                           ? Interval{-1, 1}
                           : Interval{std::tanh(std::atanh(r) - radius), std::tanh(std::atanh(r) + radius)});
  return result;
}

}  // namespace otherwords
