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

// The sum over a row of term(logit - offset, index of the vector). Short float32 sums are gathered in a
// double, because one long sum would lose the many tiny terms. Past the row's end, logits are minus infinity.
template <typename Term>
HWY_INLINE double sum_over(std::span<const float> logits, float offset, const Term& term) {
  constexpr std::size_t run = 256;
  double total = 0;
  for (std::size_t first = 0; first < logits.size(); first += run) {
    Vector sums = all(0.0F);
    for (std::size_t i = first; i < std::min(first + run, logits.size()); i += lanes) {
      sums = hn::Add(sums, term(hn::Sub(load_padded(logits, i, minus_infinity), all(offset)), i));
    }
    total += sum_of_lanes(sums);
  }
  return total;
}

// Not lambdas, which some compilers build for the wrong instruction set.
template <int Power>
struct Moment {
  HWY_INLINE Vector operator()(Vector x, std::size_t /*index*/) const {
    Vector term = exponential(x);
    // Bounded, since 0 times minus infinity is not a number.
    for (int i = 0; i < Power; ++i) term = hn::Mul(term, hn::Max(x, all(-100.0F)));
    return term;
  }
};

struct Weighted {
  std::span<const float> weights;

  HWY_INLINE Vector operator()(Vector x, std::size_t index) const {
    return hn::Mul(exponential(x), load_padded(weights, index, 0));
  }
};

float highest_value(std::span<const float> logits) {
  Vector highest = all(minus_infinity);
  for (std::size_t i = 0; i < logits.size(); i += lanes)
    highest = hn::Max(highest, load_padded(logits, i, minus_infinity));
  return hn::GetLane(hn::MaxOfLanes(floats, highest));
}

double log_sum_exp_of_row(std::span<const float> logits) {
  const float highest = highest_value(logits);
  return highest + std::log(sum_over(logits, highest, Moment<0>()));
}

// Logits are measured from the highest, a difference that float32 holds well, and shifted in double.
LogprobMoments moments_of_row(std::span<const float> logits, double normalizer) {
  const float highest = highest_value(logits);
  const double shift = highest - normalizer;
  const double mean = sum_over(logits, highest, Moment<1>()) * std::exp(shift);
  const double mean_square = sum_over(logits, highest, Moment<2>()) * std::exp(shift);
  return {.mean = mean + shift, .mean_square = mean_square + (2 * shift * mean) + (shift * shift)};
}

double mass_of_row(std::span<const float> logits, double normalizer, std::span<const float> weights) {
  const auto offset = static_cast<float>(normalizer);
  return sum_over(logits, offset, Weighted{weights}) * std::exp(offset - normalizer);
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

HWY_EXPORT(log_sum_exp_of_row);
HWY_EXPORT(moments_of_row);
HWY_EXPORT(mass_of_row);
HWY_EXPORT(count_above_in_row);
HWY_EXPORT(highest_of_row);

double log_sum_exp(std::span<const float> logits) { return HWY_DYNAMIC_DISPATCH(log_sum_exp_of_row)(logits); }

LogprobMoments logprob_moments(std::span<const float> logits, double normalizer) {
  return HWY_DYNAMIC_DISPATCH(moments_of_row)(logits, normalizer);
}

double weighted_mass(std::span<const float> logits, double normalizer, std::span<const float> weights) {
  return HWY_DYNAMIC_DISPATCH(mass_of_row)(logits, normalizer, weights);
}

int count_above(std::span<const float> logits, float bar) {
  return HWY_DYNAMIC_DISPATCH(count_above_in_row)(logits, bar);
}

std::vector<TokenId> highest_logits(std::span<const float> logits, int count) {
  return HWY_DYNAMIC_DISPATCH(highest_of_row)(logits, count);
}

}  // namespace otherwords
#endif
