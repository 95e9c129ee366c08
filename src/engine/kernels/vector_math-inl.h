// Compiled once for each Highway target, hence the toggling guard.
#if defined(OTHERWORDS_VECTOR_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OTHERWORDS_VECTOR_MATH_INL_H
#undef OTHERWORDS_VECTOR_MATH_INL_H
#else
#define OTHERWORDS_VECTOR_MATH_INL_H
#endif

#include <hwy/highway.h>

#include <numbers>

#include "engine/kernels/rows.h"

HWY_BEFORE_NAMESPACE();
namespace otherwords::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, panel_width>;
// Keep these in plain arrays: on Arm, std::array's constructor is built for another instruction set.
using Vector = hn::Vec<Floats>;
inline constexpr Floats floats;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(floats));

HWY_INLINE Vector all(float value) { return hn::Set(floats, value); }
HWY_INLINE Vector load(const float* from) { return hn::LoadU(floats, from); }
HWY_INLINE void store(Vector vector, float* to) { hn::StoreU(vector, floats, to); }
HWY_INLINE float sum_of_lanes(Vector vector) { return hn::GetLane(hn::SumOfLanes(floats, vector)); }

// For x up to 80, within 2e-7 of its value. Exactly 0 below e^-60, minus infinity included, and never so
// small that a later product is subnormal, which some processors compute a hundred times slower. NaN stays
// NaN.
HWY_INLINE Vector exponential(Vector x) {
  const auto negligible = hn::Lt(x, all(-60.0F));
  x = hn::IfThenZeroElse(negligible, x);
  // x is n ln 2 + r. Adding this rounds n, and leaves the exponent of 2^n in the lowest bits.
  const Vector rounder = all(0x1.8p23F + 127);
  const Vector rounded = hn::MulAdd(x, all(std::numbers::log2e_v<float>), rounder);
  const Vector n = hn::Sub(rounded, rounder);
  const Vector power =
      hn::BitCast(floats, hn::ShiftLeft<23>(hn::BitCast(hn::RebindToUnsigned<Floats>(), rounded)));
  // ln 2 in two parts, the first so short that its product is exact.
  constexpr float coarse_ln2 = 355.0F / 512;
  const Vector r = hn::NegMulAdd(n, all(static_cast<float>(std::numbers::ln2 - coarse_ln2)),
                                 hn::NegMulAdd(n, all(coarse_ln2), x));
  // A minimax fit of e^r, within 4e-9.
  Vector series = hn::MulAdd(r, all(0.00138145988F), all(0.00836871658F));
  series = hn::MulAdd(r, series, all(0.041668389F));
  series = hn::MulAdd(r, series, all(0.166665211F));
  series = hn::MulAdd(r, series, all(0.49999994F));
  series = hn::MulAdd(r, hn::MulAdd(r, series, all(1.0F)), all(1.0F));
  return hn::IfThenZeroElse(negligible, hn::Mul(series, power));
}

}  // namespace otherwords::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
