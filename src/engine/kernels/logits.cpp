#include "engine/kernels/logits.h"

#include <algorithm>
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

double log_sum_exp_of_row(std::span<const float> logits) {
  const std::size_t whole = logits.size() / lanes * lanes;
  Vector highest_by_lane = all(logits[0]);
  for (std::size_t i = 0; i < whole; i += lanes) highest_by_lane = hn::Max(highest_by_lane, load(&logits[i]));
  float highest = hn::GetLane(hn::MaxOfLanes(floats, highest_by_lane));
  for (const float logit : logits.subspan(whole)) highest = std::max(highest, logit);

  // Short float32 sums gathered in a double: one long sum would lose the many tiny terms.
  constexpr std::size_t run = 256;
  double total = 0;
  for (std::size_t first = 0; first < whole; first += run) {
    Vector sums = all(0.0F);
    for (std::size_t i = first; i < std::min(first + run, whole); i += lanes) {
      sums = hn::Add(sums, exponential(hn::Sub(load(&logits[i]), all(highest))));
    }
    total += sum_of_lanes(sums);
  }
  for (const float logit : logits.subspan(whole)) total += std::exp(logit - highest);
  return highest + std::log(total);
}

std::vector<TokenId> highest_of_row(std::span<const float> logits, int count) {
  const auto likelier = [&](TokenId a, TokenId b) {
    return logits[a] > logits[b] || (logits[a] == logits[b] && a < b);
  };
  // A heap with the least likely on top. Once it is full, nearly every vector fails one comparison.
  std::vector<TokenId> best;
  float bar = -std::numeric_limits<float>::infinity();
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
HWY_EXPORT(highest_of_row);

double log_sum_exp(std::span<const float> logits) { return HWY_DYNAMIC_DISPATCH(log_sum_exp_of_row)(logits); }

std::vector<TokenId> highest_logits(std::span<const float> logits, int count) {
  return HWY_DYNAMIC_DISPATCH(highest_of_row)(logits, count);
}

}  // namespace otherwords
#endif
