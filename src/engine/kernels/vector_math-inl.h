// Compiled once for each Highway target, hence the toggling guard.
#if defined(OTHERWORDS_VECTOR_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OTHERWORDS_VECTOR_MATH_INL_H
#undef OTHERWORDS_VECTOR_MATH_INL_H
#else
#define OTHERWORDS_VECTOR_MATH_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>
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

// Exactly 0 below e^-60, minus infinity included, and never so small that a later product is subnormal,
// which some processors compute a hundred times slower. NaN stays NaN.
HWY_INLINE Vector exponential(Vector x) {
  // e^x is 2^n e^r, with n the nearest integer to x / ln 2. Adding `shifter` rounds to it, and leaves the
  // exponent of 2^n in the low bits.
  const Vector shifter = all((3 << 22) + 127);
  const Vector bounded = hn::IfThenElse(hn::Gt(x, all(60.0F)), all(60.0F), x);
  const Vector shifted = hn::MulAdd(bounded, all(std::numbers::log2e_v<float>), shifter);
  const Vector n = hn::Sub(shifted, shifter);
  constexpr float ln2_high = 355.0F / 512;  // Few bits, so that its product with n is exact.
  const Vector r =
      hn::NegMulAdd(n, all(std::numbers::ln2 - ln2_high), hn::NegMulAdd(n, all(ln2_high), bounded));
  Vector series = all(1.0F / 5040);  // Taylor's; the next term is under 6e-9.
#pragma GCC unroll 7
  for (const float factorial : {720.0F, 120.0F, 24.0F, 6.0F, 2.0F, 1.0F, 1.0F}) {
    series = hn::MulAdd(series, r, all(1 / factorial));
  }
  const hn::RebindToUnsigned<Floats> integers;
  const Vector power = hn::BitCast(floats, hn::ShiftLeft<23>(hn::BitCast(integers, shifted)));
  return hn::IfThenZeroElse(hn::Lt(x, all(-60.0F)), hn::Mul(series, power));
}

}  // namespace otherwords::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
