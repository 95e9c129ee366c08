#include "engine/kernels/norm.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels/norm.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/kernels/vector_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace otherwords::HWY_NAMESPACE {
namespace {

void normalize_row(const Norm& norm, std::span<const float> input, std::span<float> output) {
  const std::size_t width = input.size();
  const std::size_t whole = width / lanes * lanes;

  float mean = 0;
  if (norm.kind == NormKind::layer) {
    Vector sums = all(0.0F);
    for (std::size_t i = 0; i < whole; i += lanes) sums = hn::Add(sums, load(&input[i]));
    mean = sum_of_lanes(sums);
    for (std::size_t i = whole; i < width; ++i) mean += input[i];
    mean /= static_cast<float>(width);
  }

  Vector squares = all(0.0F);
  for (std::size_t i = 0; i < whole; i += lanes) {
    const Vector centred = hn::Sub(load(&input[i]), all(mean));
    squares = hn::MulAdd(centred, centred, squares);
  }
  float variance = sum_of_lanes(squares);
  for (std::size_t i = whole; i < width; ++i) variance += (input[i] - mean) * (input[i] - mean);
  const float factor = 1 / std::sqrt((variance / static_cast<float>(width)) + norm.epsilon);

  for (std::size_t i = 0; i < whole; i += lanes) {
    const Vector unit = hn::Mul(hn::Sub(load(&input[i]), all(mean)), all(factor));
    store(hn::MulAdd(unit, load(&norm.scale[i]), load(&norm.shift[i])), &output[i]);
  }
  for (std::size_t i = whole; i < width; ++i) {
    output[i] = ((input[i] - mean) * factor * norm.scale[i]) + norm.shift[i];
  }
}

}  // namespace
}  // namespace otherwords::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace otherwords {

HWY_EXPORT(normalize_row);

void normalize(const Norm& norm, std::span<const float> input, std::span<float> output) {
  HWY_DYNAMIC_DISPATCH(normalize_row)(norm, input, output);
}

}  // namespace otherwords
#endif
