#include "engine/kernels/logits.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels/logits.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/kernels/vector_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace otherwords::HWY_NAMESPACE {
namespace {

constexpr float minus_infinity = -std::numeric_limits<float>::infinity();

HWY_INLINE Vector load_padded(std::span<const float> values, std::size_t index, float padding) {
  if (index + lanes <= values.size()) return load(&values[index]);
  std::array<float, lanes> tail{};
  tail.fill(padding);
  std::ranges::copy(values.subspan(index), tail.begin());
  return load(tail.data());
}

// Short float32 sums are gathered in a double, because one long sum would lose the many tiny terms.
constexpr std::size_t run = 256;

float highest_value(std::span<const float> logits) {
  Vector highest = all(minus_infinity);
  for (std::size_t i = 0; i < logits.size(); i += lanes)
    highest = hn::Max(highest, load_padded(logits, i, minus_infinity));
  return hn::GetLane(hn::MaxOfLanes(floats, highest));
}

Softmax softmax_of_row(std::span<const float> logits, double temperature, std::vector<float>& weights) {
  weights.resize(divide_up(static_cast<int>(logits.size()), lanes) * std::size_t{lanes});
  Softmax result{.logits = logits, .weights = weights, .highest = highest_value(logits)};
  const Vector highest = all(result.highest);
  const Vector scale = all(static_cast<float>(std::min(1 / temperature, 1e30)));
  for (std::size_t first = 0; first < weights.size(); first += run) {
    Vector sums = all(0.0F);
    for (std::size_t i = first; i < std::min(first + run, weights.size()); i += lanes) {
      const Vector weight =
          exponential(hn::Mul(hn::Sub(load_padded(logits, i, minus_infinity), highest), scale));
      store(weight, &result.weights[i]);
      sums = hn::Add(sums, weight);
    }
    result.total += sum_of_lanes(sums);
  }
  return result;
}

// Logits are measured from the highest, a difference that float32 holds well, and shifted in double.
LogprobMoments moments_of_row(const Softmax& row) {
  double mean = 0;
  double mean_square = 0;
  for (std::size_t first = 0; first < row.weights.size(); first += run) {
    Vector sums = all(0.0F);
    Vector square_sums = all(0.0F);
    for (std::size_t i = first; i < std::min(first + run, row.weights.size()); i += lanes) {
      // Bounded, since 0 times minus infinity is not a number.
      const Vector x = hn::Max(hn::Sub(load_padded(row.logits, i, 0), all(row.highest)), all(-100.0F));
      const Vector term = hn::Mul(load(&row.weights[i]), x);
      sums = hn::Add(sums, term);
      square_sums = hn::MulAdd(term, x, square_sums);
    }
    mean += sum_of_lanes(sums) / row.total;
    mean_square += sum_of_lanes(square_sums) / row.total;
  }
  const double shift = -std::log(row.total);
  return {.mean = mean + shift, .mean_square = mean_square + (2 * shift * mean) + (shift * shift)};
}

double mass_of_row(const Softmax& row, std::span<const float> shares) {
  double mass = 0;
  for (std::size_t first = 0; first < row.weights.size(); first += run) {
    Vector sums = all(0.0F);
    for (std::size_t i = first; i < std::min(first + run, row.weights.size()); i += lanes) {
      sums = hn::Add(sums, hn::Mul(load(&row.weights[i]), load_padded(shares, i, 0)));
    }
    mass += sum_of_lanes(sums);
  }
  return mass / row.total;
}

// In double, as the sampler adds them within a block. The weights are a whole number of vectors.
std::vector<double> totals_of_row(std::span<const float> weights) {
  std::vector<double> totals;
  totals.reserve((weights.size() / total_block) + 1);
  const hn::CappedTag<double, lanes> doubles;
  const hn::Rebind<float, decltype(doubles)> narrow;
  double total = 0;
  for (std::size_t first = 0; first < weights.size(); first += total_block) {
    auto sums = hn::Zero(doubles);
    for (std::size_t i = first; i < std::min(first + total_block, weights.size()); i += hn::Lanes(doubles))
      sums = hn::Add(sums, hn::PromoteTo(doubles, hn::LoadU(narrow, &weights[i])));
    totals.push_back(total += hn::GetLane(hn::SumOfLanes(doubles, sums)));
  }
  return totals;
}

int count_above_in_row(std::span<const float> logits, float bar) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < logits.size(); i += lanes) {
    count += hn::CountTrue(floats, hn::Gt(load_padded(logits, i, minus_infinity), all(bar)));
  }
  return static_cast<int>(count);
}

std::vector<TokenId> highest_of_row(std::span<const float> logits, int count) {
  const auto likelier = [&](TokenId a, TokenId b) {
    return logits[a] > logits[b] || (logits[a] == logits[b] && a < b);
  };
  // A heap with the least likely on top. Once it is full, nearly every vector fails one comparison.
  std::vector<TokenId> best;
  float bar = minus_infinity;
  const int size = static_cast<int>(logits.size());
  for (int first = 0; first < size && count > 0; first += lanes) {
    if (first + lanes <= size && hn::AllFalse(floats, hn::Gt(load(&logits[first]), all(bar)))) continue;
    for (TokenId id = first; id < std::min(first + lanes, size); ++id) {
      if (!(logits[id] > bar)) continue;
      if (std::ssize(best) == count) {
        std::ranges::pop_heap(best, likelier);
        best.pop_back();
      }
      best.push_back(id);
      std::ranges::push_heap(best, likelier);
      if (std::ssize(best) == count) bar = logits[best.front()];
    }
  }
  std::ranges::sort_heap(best, likelier);
  return best;
}

}  // namespace
}  // namespace otherwords::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace otherwords {

HWY_EXPORT(softmax_of_row);
HWY_EXPORT(moments_of_row);
HWY_EXPORT(mass_of_row);
HWY_EXPORT(totals_of_row);
HWY_EXPORT(count_above_in_row);
HWY_EXPORT(highest_of_row);

Softmax softmax(std::span<const float> logits, double temperature, std::vector<float>& weights) {
  return HWY_DYNAMIC_DISPATCH(softmax_of_row)(logits, temperature, weights);
}

LogprobMoments logprob_moments(const Softmax& row) { return HWY_DYNAMIC_DISPATCH(moments_of_row)(row); }

double weighted_mass(const Softmax& row, std::span<const float> shares) {
  return HWY_DYNAMIC_DISPATCH(mass_of_row)(row, shares);
}

std::vector<double> running_totals(std::span<const float> weights) {
  return HWY_DYNAMIC_DISPATCH(totals_of_row)(weights);
}

int count_above(std::span<const float> logits, float bar) {
  return HWY_DYNAMIC_DISPATCH(count_above_in_row)(logits, bar);
}

std::vector<TokenId> highest_logits(std::span<const float> logits, int count) {
  return HWY_DYNAMIC_DISPATCH(highest_of_row)(logits, count);
}

}  // namespace otherwords
#endif
